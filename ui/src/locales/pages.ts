// Browsing pages. In a deck they are called slides.

import { number, plural } from "./format";
import { translations } from "./language.svelte";

const noun = (deck: boolean): string => (deck ? "slide" : "page");
const capitalised = (deck: boolean): string => (deck ? "Slide" : "Page");
const koreanPage = (page: number, deck: boolean): string =>
  deck ? `슬라이드 ${page}` : `${page}페이지`;
/** The noun comes first: "1장" would read as "chapter 1", and "1페이지" as "page 1". */
const koreanCount = (count: number, deck: boolean): string =>
  `${deck ? "슬라이드" : "페이지"} ${number(count)}개`;
const matches = (count: number): string => `${number(count)} ${count === 1 ? "match" : "matches"}`;

export const t = translations(
  {
    pages: (deck: boolean): string => `${capitalised(deck)}s`,
    page: (page: number, deck: boolean): string => `${capitalised(deck)} ${page}`,
    count: (count: number, deck: boolean): string => plural(count, noun(deck)),
    position: (page: number, count: number, deck: boolean): string =>
      `${capitalised(deck)} ${number(page)} of ${number(count)}`,
    selected: (what: string): string => `${what} selected`,
    copiedText: "Copied the text",
    copiedRegion: "Copied the region as a picture",
    turned: (degrees: number): string => `turned by ${degrees}°`,
    region: "Region",
    onlyRegion: "Only the region",
    exportRegion: "Export the region",
    regionWanted: "Drag a box on the page, or press an arrow to place one.",
    regionDrawn: "Drag it out, move it with the arrows, or resize it with Shift.",
    caretExplained: "The arrows move through the text, and with Shift they select it.",
    linkNotOpened: "No program was found that opens this link.",
    resizeNotes: "Height of the speaker notes",
    copied: (page: number, deck: boolean): string => `Copied ${noun(deck)} ${page} as a picture`,
    gridView: "Grid",
    pageView: "Page",
    thumbnailSize: "Thumbnail size",
    filmstrip: "Filmstrip",
    notes: "Speaker notes",
    noNotes: "This slide has no notes.",
    hidden: "Hidden",
    hiddenExplained: "Hidden slide: left out of slideshows and exports",
    notDrawn: "This page could not be drawn",
    searching: "Searching…",
    matches,
    found: (count: number, pages: number, deck: boolean): string =>
      count === 0 ? matches(0) : `${matches(count)} on ${plural(pages, noun(deck))}`,
    inNotes: "Found in the speaker notes",
    clearSearch: "Clear the search",
    noMatches: "No matches",
    withoutText: (count: number, of: number, deck: boolean): string =>
      `${count === of ? "This document has no text" : `There is no text on ${plural(count, noun(deck))} of ${number(of)}`}, and words in scans and pictures cannot be searched.`,
    foundElsewhere: (count: number): string =>
      `Found in ${plural(count, "other document")}: press Enter in the search field to go there.`,
    go: "Go",
    goToHint: (count: number): string => `1 to ${number(count)}, or a label such as iv`,
  },
  {
    pages: (deck) => (deck ? "슬라이드" : "페이지"),
    page: koreanPage,
    count: koreanCount,
    position: (page, count, deck) =>
      `${deck ? "슬라이드" : "페이지"} ${number(page)} / ${number(count)}`,
    selected: (what) => `선택됨: ${what}`,
    copiedText: "텍스트를 복사했습니다",
    copiedRegion: "영역을 그림으로 복사했습니다",
    turned: (degrees) => `${degrees}° 회전됨`,
    region: "영역",
    onlyRegion: "선택한 영역만",
    exportRegion: "영역 내보내기",
    regionWanted: "페이지 위를 끌어 상자를 그리거나, 화살표 키를 눌러 상자를 놓으세요.",
    regionDrawn: "밖으로 끌어내거나, 화살표 키로 옮기고 Shift로 크기를 바꾸세요.",
    caretExplained: "화살표 키로 텍스트 사이를 이동하고, Shift와 함께 눌러 선택합니다.",
    linkNotOpened: "이 링크를 열 프로그램을 찾지 못했습니다.",
    resizeNotes: "발표자 노트 높이",
    copied: (page, deck) => `그림으로 복사했습니다: ${koreanPage(page, deck)}`,
    gridView: "격자",
    pageView: "페이지",
    thumbnailSize: "섬네일 크기",
    filmstrip: "필름 스트립",
    notes: "발표자 노트",
    noNotes: "이 슬라이드에는 노트가 없습니다.",
    hidden: "숨김",
    hiddenExplained: "숨긴 슬라이드: 슬라이드 쇼와 내보내기에서 제외됩니다",
    notDrawn: "이 페이지를 그릴 수 없습니다",
    searching: "검색 중…",
    matches: (count) => `${number(count)}건 일치`,
    found: (count, pages, deck) =>
      count === 0 ? "0건 일치" : `${koreanCount(pages, deck)}에서 ${number(count)}건 일치`,
    inNotes: "발표자 노트에서 찾음",
    clearSearch: "검색어 지우기",
    noMatches: "검색 결과가 없습니다",
    withoutText: (count, of, deck) =>
      `${count === of ? "이 문서에는" : `${koreanCount(of, deck)} 중 ${number(count)}개에는`} 텍스트가 없으며, 스캔이나 그림 속의 글자는 검색할 수 없습니다.`,
    foundElsewhere: (count) =>
      `다른 문서 ${number(count)}개에서 찾았습니다. 검색란에서 Enter를 누르면 이동합니다.`,
    go: "이동",
    goToHint: (count) => `1~${number(count)} 또는 iv 같은 페이지 레이블`,
  },
);
