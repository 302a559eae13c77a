// Opening documents, and the list of them.

import { number, plural } from "./format";
import { translations } from "./language.svelte";

export const t = translations(
  {
    dropHere: "Drop PDFs or slide decks here",
    dropExplained: "Browse their pages, present them, or export them as images.",
    dropToOpen: (count: number): string =>
      count === 1 ? "Drop to open" : `Drop to open ${plural(count, "item")}`,
    trySample: "Try the sample deck",
    recent: "Recent",
    clear: "Clear",
    documents: "Documents",
    skipped: (count: number): string => `${plural(count, "other file")} skipped`,
    andMore: (count: number): string => `and ${number(count)} more`,
    outline: "Outline",
    opening: "Opening…",
    converting: "Preparing slides…",
    tryAgain: "Try again",
    details: "Details",
    locked: "Locked",
    lockedTitle: "This document is locked",
    lockedExplained: "Enter its password to open it. The password is never saved.",
    password: "Password",
    unlock: "Unlock",
    wrongPassword: "That password is wrong. Try again.",
    fontsReplaced: (count: number): string => `${plural(count, "font")} replaced`,
    fontsExplained:
      "These fonts are not installed, so the closest ones are drawn in their place. Install them and open the document again to see it as its author did.",
    fontWanted: "In the document",
    fontUsed: "Drawn with",
  },
  {
    dropHere: "PDF나 프레젠테이션을 여기에 놓으세요",
    dropExplained: "페이지를 살펴보고, 발표하고, 이미지로 내보낼 수 있습니다.",
    dropToOpen: (count) => (count === 1 ? "놓아서 열기" : `놓아서 항목 ${number(count)}개 열기`),
    trySample: "예제 프레젠테이션 열어 보기",
    recent: "최근 파일",
    clear: "지우기",
    documents: "문서",
    skipped: (count) => `문서가 아닌 파일 ${number(count)}개 건너뜀`,
    andMore: (count) => `외 ${number(count)}개`,
    outline: "목차",
    opening: "여는 중…",
    converting: "슬라이드 준비 중…",
    tryAgain: "다시 시도",
    details: "자세히",
    locked: "잠김",
    lockedTitle: "잠긴 문서입니다",
    lockedExplained: "열려면 암호를 입력하세요. 암호는 저장되지 않습니다.",
    password: "암호",
    unlock: "잠금 해제",
    wrongPassword: "암호가 맞지 않습니다. 다시 입력하세요.",
    fontsReplaced: (count) => `글꼴 ${number(count)}개 대체됨`,
    fontsExplained:
      "아래 글꼴이 설치되어 있지 않아 가장 비슷한 글꼴로 대신 표시합니다. 원본대로 보려면 글꼴을 설치한 뒤 문서를 다시 여세요.",
    fontWanted: "문서의 글꼴",
    fontUsed: "대신 쓴 글꼴",
  },
);
