// The settings dialog.

import { translations } from "./language.svelte";

export const t = translations(
  {
    theme: "Appearance",
    system: "System",
    light: "Light",
    dark: "Dark",
    language: "Language",
    rememberRecent: "Remember recent files",
    recentExplained: "Only their locations are kept, never thumbnails.",
    clearRecent: "Clear recent files",
    done: "Done",
    wereReset: "The settings file was damaged, so Deckle started with its defaults.",
  },
  {
    theme: "화면 모드",
    system: "시스템",
    light: "밝게",
    dark: "어둡게",
    language: "언어",
    rememberRecent: "최근 파일 기억하기",
    recentExplained: "파일 위치만 저장하며 섬네일은 저장하지 않습니다.",
    clearRecent: "최근 파일 지우기",
    done: "완료",
    wereReset: "설정 파일이 손상되어 기본 설정으로 시작했습니다.",
  },
);
