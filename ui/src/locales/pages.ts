// Browsing pages. In a deck they are called slides.

import { number, plural } from "./format";
import { translations } from "./language.svelte";

const noun = (deck: boolean): string => (deck ? "slide" : "page");
const capitalised = (deck: boolean): string => (deck ? "Slide" : "Page");
const koreanPage = (page: number, deck: boolean): string =>
  deck ? `슬라이드 ${page}` : `${page}페이지`;
const koreanCount = (count: number, deck: boolean): string =>
  `${number(count)}${deck ? "장" : "페이지"}`;

export const t = translations(
  {
    pages: (deck: boolean): string => `${capitalised(deck)}s`,
    page: (page: number, deck: boolean): string => `${capitalised(deck)} ${page}`,
    count: (count: number, deck: boolean): string => plural(count, noun(deck)),
    position: (page: number, count: number, deck: boolean): string =>
      `${capitalised(deck)} ${number(page)} of ${number(count)}`,
    selected: (count: number): string => `${number(count)} selected`,
    copied: (page: number, deck: boolean): string => `Copied ${noun(deck)} ${page} as a picture`,
    gridView: "Grid",
    pageView: "Page",
    thumbnailSize: "Thumbnail size",
    preview: "Preview",
    filmstrip: "Filmstrip",
    notes: "Speaker notes",
    noNotes: "This slide has no notes.",
    hidden: "Hidden",
    hiddenExplained: "Hidden slide: left out of slideshows and exports",
    notDrawn: "This page could not be drawn",
    searching: "Searching…",
    foundOn: (count: number, deck: boolean): string => `Found on ${plural(count, noun(deck))}`,
    clearSearch: "Clear the search",
    noMatches: "No matches",
    noMatchesExplained: "Text inside pictures and scans cannot be searched.",
    go: "Go",
    goToHint: (count: number): string => `1 to ${number(count)}, or a label such as iv`,
    slideshow: "Slideshow",
    slideshowEnded: "End of the slideshow. Press Esc to leave.",
    allHidden: "Every slide is hidden. Press Esc to leave.",
  },
  {
    pages: (deck) => (deck ? "슬라이드" : "페이지"),
    page: koreanPage,
    count: koreanCount,
    position: (page, count, deck) =>
      `${deck ? "슬라이드" : "페이지"} ${number(page)} / ${number(count)}`,
    selected: (count) => `${number(count)}개 선택됨`,
    copied: (page, deck) => `그림으로 복사했습니다: ${koreanPage(page, deck)}`,
    gridView: "격자",
    pageView: "페이지",
    thumbnailSize: "섬네일 크기",
    preview: "미리 보기",
    filmstrip: "필름 스트립",
    notes: "발표자 노트",
    noNotes: "이 슬라이드에는 노트가 없습니다.",
    hidden: "숨김",
    hiddenExplained: "숨긴 슬라이드: 슬라이드 쇼와 내보내기에서 제외됩니다",
    notDrawn: "이 페이지를 그릴 수 없습니다",
    searching: "검색 중…",
    foundOn: (count, deck) => `${deck ? "슬라이드" : "페이지"} ${number(count)}개에서 찾음`,
    clearSearch: "검색어 지우기",
    noMatches: "검색 결과가 없습니다",
    noMatchesExplained: "그림이나 스캔 속의 글자는 검색할 수 없습니다.",
    go: "이동",
    goToHint: (count) => `1~${number(count)} 또는 iv 같은 페이지 레이블`,
    slideshow: "슬라이드 쇼",
    slideshowEnded: "슬라이드 쇼가 끝났습니다. 나가려면 Esc를 누르세요.",
    allHidden: "모든 슬라이드가 숨겨져 있습니다. 나가려면 Esc를 누르세요.",
  },
);
