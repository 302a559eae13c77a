// Errors and warnings in Korean.

import type { Limit } from "../backend/types";
import type { FaultTable, WarningTable } from "./faults";
import { number } from "./format";

const LIMITS: Record<Limit, string> = {
  "file-size": "파일이 너무 커서 열 수 없습니다.",
  pages: "페이지가 너무 많아 열 수 없습니다.",
  "unpacked-size": "압축을 푼 크기가 너무 커서 열 수 없습니다.",
  "xml-size": "프레젠테이션의 일부가 너무 커서 열 수 없습니다.",
  "pdf-size": "이 시스템에서는 4GiB까지의 PDF만 읽을 수 있습니다.",
  "xml-depth": "프레젠테이션의 XML 중첩이 너무 깊어 읽을 수 없습니다.",
};
const SAVE_AGAIN = "파일을 다시 내려받거나 저장하세요.";
const SAVE_AS_PDF = "먼저 PDF로 저장하세요.";
const OTHER_FOLDER = "다른 폴더를 선택하세요.";
const INSTALL = "libreoffice.org나 시스템의 소프트웨어 스토어에서 설치한 뒤 다시 시도하세요.";
const MORE_TIME = "내보내려면 추가 옵션에서 제한 시간을 늘리세요.";

export const faults: FaultTable = {
  "not-found": ["파일을 찾을 수 없습니다.", "옮겨졌거나 이름이 바뀌었거나 삭제되었을 수 있습니다."],
  unreadable: ["파일을 읽을 수 없습니다.", "파일을 열 권한이 있는지 확인하세요."],
  "no-documents": ["폴더에 PDF나 프레젠테이션이 없습니다."],
  "empty-file": ["빈 파일입니다.", SAVE_AGAIN],
  "web-page": [
    "PDF나 프레젠테이션이 아니라 웹 페이지입니다.",
    "로그인 페이지가 대신 저장된 것 같습니다. 다시 내려받으세요.",
  ],
  "text-document": ["PDF나 프레젠테이션이 아니라 텍스트 문서입니다.", SAVE_AS_PDF],
  spreadsheet: ["PDF나 프레젠테이션이 아니라 스프레드시트입니다.", SAVE_AS_PDF],
  unsupported: ({ found }) => [
    `PDF나 프레젠테이션이 ${found ? `아니라 ${found} 파일입니다` : "아닙니다"}.`,
    "PDF, PowerPoint, OpenDocument 프레젠테이션을 열 수 있습니다.",
  ],
  damaged: ["파일이 손상되었거나 불완전합니다.", SAVE_AGAIN],
  "no-pages": ["PDF에 페이지가 없습니다."],
  "no-slides": ["프레젠테이션에 슬라이드가 없습니다."],
  "password-needed": ["암호로 보호된 문서입니다.", "먼저 잠금을 해제하세요."],
  "password-wrong": ["암호가 맞지 않습니다."],
  "unsupported-encryption": ({ scheme }) => [
    `지원하지 않는 암호화 방식입니다(${scheme}).`,
    "암호화하지 않은 PPTX나 PDF로 사본을 저장하세요.",
  ],
  "dynamic-xfa": [
    "자체 페이지가 없는 동적 XFA 양식입니다.",
    "Adobe Reader에서 열어 PDF로 인쇄하세요.",
  ],
  portfolio: ({ files }) => [
    "다른 파일을 담고 있는 PDF 포트폴리오입니다.",
    `PDF 리더에서 다음 파일을 저장한 뒤 여세요: ${files.join(", ")}`,
  ],
  "source-changed": ["읽는 동안 파일이 바뀌었습니다.", "저장이 끝난 뒤 다시 시도하세요."],
  "over-limit": ({ limit }) => [LIMITS[limit]],
  "too-many-pixels": ({ pixels }) => [
    `${pixels.width} × ${pixels.height} px은 한도인 10억 픽셀을 넘습니다.`,
    "더 작은 크기를 선택하세요.",
  ],
  "too-large-for-format": ({ pixels, format, most }) => [
    `${pixels.width} × ${pixels.height} px은 ${format.toUpperCase()}의 한도(한 변 ${number(most)} px)를 넘습니다.`,
    "PNG나 더 작은 크기를 선택하세요.",
  ],
  "bad-range": ({ text }) => [`페이지나 범위가 아닙니다: “${text}”.`, "1, 3-5, 8-처럼 입력하세요."],
  "page-past-end": ({ page, count }) => [
    `${page}페이지는 없습니다. 마지막은 ${count}페이지입니다.`,
  ],
  "only-hidden": [
    "고른 슬라이드가 모두 숨겨져 있습니다.",
    "내보내려면 숨긴 슬라이드를 포함하세요.",
  ],
  "bad-template": ({ text }) => [
    `“${text}” 때문에 이 파일 이름을 쓸 수 없습니다.`,
    "{page}를 넣고 슬래시는 빼세요.",
  ],
  "bad-option": ({ option, value }) => [`${option}에 쓸 수 없는 값입니다: ${value}`],
  "transparent-jpeg": ["JPEG는 투명 배경을 지원하지 않습니다.", "PNG나 WebP를 선택하세요."],
  "options-clash": ({ option, other }) => [`함께 쓸 수 없는 옵션입니다: ${option}, ${other}`],
  "option-needs": ({ option, other }) => [`${option}에는 ${other} 옵션이 필요합니다.`],
  "crop-outside-page": ["영역이 이 페이지 밖에 있습니다."],
  "several-files": ({ count }) => [`파일은 하나여야 하는데 ${count}개가 만들어집니다.`],
  "tiff-too-large": ["TIFF 파일은 4GiB를 넘을 수 없습니다.", "크기나 페이지 수를 줄이세요."],
  exists: ({ path }) => [`이미 있는 파일입니다: ${path}`],
  "would-replace-source": ({ path }) => [`원본 문서는 바꿀 수 없습니다: ${path}.`, OTHER_FOLDER],
  "disk-full": ["디스크가 가득 찼습니다.", "공간을 확보하거나 다른 디스크의 폴더를 선택하세요."],
  "write-failed": ({ path }) => [`파일을 쓸 수 없습니다: ${path}.`, OTHER_FOLDER],
  "pdfium-unavailable": ["렌더러를 시작할 수 없습니다.", "“deckle doctor”로 원인을 확인하세요."],
  "worker-crashed": ["그리는 도중 렌더러가 비정상 종료되었습니다."],
  "render-failed": ["그릴 수 없습니다."],
  "render-timeout": ({ seconds }) => [`그리는 데 ${seconds}초가 넘게 걸렸습니다.`, MORE_TIME],
  "office-missing": ["이 프레젠테이션을 열려면 LibreOffice Impress가 필요합니다.", INSTALL],
  "office-too-old": ({ version }) => [
    `LibreOffice 7.4 이상이 필요합니다(설치된 버전: ${version}).`,
    INSTALL,
  ],
  "office-failed": [
    "LibreOffice가 변환하지 못했습니다.",
    "파일을 다시 저장하면 해결될 수 있습니다.",
  ],
  "office-timeout": ({ seconds }) => [`LibreOffice 변환이 ${seconds}초를 넘었습니다.`, MORE_TIME],
  cancelled: ["취소됨"],
};

export const warnings: WarningTable = {
  "smart-art-without-drawing": "SmartArt가 그림 없이 저장되어 깨져 보일 수 있습니다.",
  "missing-font": ({ script }) => `${script} 문자를 표시할 글꼴을 찾지 못했습니다.`,
  "linked-picture-blocked": "파일 밖의 그림에 연결되어 있으며, 이런 그림은 가져오지 않습니다.",
  "annotation-not-drawn": ({ kind }) => `저장된 그림이 없는 주석(${kind})은 그리지 않았습니다.`,
  "overprint-not-shown": "인쇄용 파일입니다. 겹쳐 찍는 잉크가 불투명하게 보입니다.",
  "part-damaged": ({ part }) => `${part} 부분이 손상되었거나 없어서 그 내용은 그리지 않았습니다.`,
  "not-drawn": ({ what }) => `Deckle이 그릴 수 없는 내용이 있습니다: ${what}`,
  "object-not-drawn": ({ kind }) => `저장된 그림이 없는 포함 개체(${kind})는 그리지 않았습니다.`,
};
