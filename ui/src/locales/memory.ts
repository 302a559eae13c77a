// The strings of the memory panel and of its item in the status bar.

import type { CacheKind, Holder, MarkKind, PdfiumState, Role, TeardownStepKind } from "../backend/types";
import { number, plural } from "./format";
import { translations } from "./language.svelte";

/** A time in the largest of three units that keeps it readable. */
function duration(seconds: number, [second, minute, hour]: [string, string, string]): string {
  if (seconds < 120) return number(seconds, 2) + second;
  return seconds < 7200 ? number(seconds / 60, 1) + minute : number(seconds / 3600, 1) + hour;
}

const en = {
  title: "Memory",
  close: "Close the memory panel",
  panel: "Memory panel",
  resize: "Width of the memory panel",
  exportReport: "Export report",
  reportSaved: "The report is saved. It names no files.",
  duration: (seconds: number) => duration(seconds, [" s", " min", " h"]),
  milliseconds: (value: number) => `${number(value, value < 10 ? 1 : 0)} ms`,
  leaseCount: (count: number) => plural(count, "lease"),

  footprint: "Private footprint",
  footprintNote: "What the system would get back if Deckle and all its helpers ended now.",
  freeNow: "Free now",
  freeNowNote: "Free now drops Hold, keep-warm and cached images. A running job keeps its lease.",
  freed: (before: string, after: string) => `Free now: ${before} before, ${after} after.`,
  setBaseline: "Set baseline",
  baselineNote: "Compares the figures from now on with this moment.",
  clearBaseline: "Clear baseline",
  sinceBaseline: (change: string) => `${change} since the baseline`,

  timeline: "Timeline",
  timelineNote: (span: string, peak: string) =>
    `Footprints in MB over ${span}, stacked. The peak is ${peak}. Drag across them to zoom in.`,
  chart: (span: string, peak: string) => `Memory over ${span}, with a peak of ${peak}`,
  now: "now",
  pause: "Pause",
  resume: "Resume",
  earlier: "Earlier",
  later: "Later",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  roles: {
    app: "App",
    webView: "Web view",
    worker: "Workers",
    office: "LibreOffice",
  } satisfies Record<Role, string>,
  marks: {
    open: "Opened",
    close: "Closed",
    acquire: "Acquire",
    release: "Release",
    initialisation: "Initialisation",
    teardown: "Teardown",
  } satisfies Record<MarkKind, string>,
  events: "Events",
  pointAtMark: "Point at a mark to see who held the lease, for which document and for how long.",
  heldFor: (seconds: number) => `held for ${duration(seconds, [" s", " min", " h"])}`,
  stillHeld: "still held",
  andOthers: (names: string) => `${names} and others`,

  settled: "Where memory settled",
  settledNote: "The total at rest after each open and close. A leak would raise it close by close.",
  trend: (change: string, closes: number) =>
    `${change} from the first to the last of ${number(closes)} closes that left as many documents open.`,
  after: "After",
  stillOpen: "Open",
  showAll: "Show all",

  generation: (generation: number) => `Generation ${number(generation)}`,
  states: {
    released: "released",
    starting: "starting",
    ready: "in use",
    "tearing-down": "releasing",
  } satisfies Record<PdfiumState, string>,
  stateNotes: {
    released: "Nobody holds a lease, so no worker exists. The next job starts a new generation.",
    starting: "A worker is loading PDFium. Everyone who asks now shares this one start.",
    ready: "PDFium stays loaded in its workers until the last of these leases ends.",
    "tearing-down": "The last lease has ended, and the workers are giving their memory back.",
  } satisfies Record<PdfiumState, string>,
  leases: "Leases",
  noLeases: "No leases",
  holders: {
    browsing: "Browsing",
    export: "Export",
    closing: "Closing a document",
    hold: "Hold",
    "keep-warm": "Keep warm",
    measuring: "Measuring the trade-off",
    doctor: "Checking the installation",
  } satisfies Record<Holder, string>,
  hold: "Hold",
  holdNote: "A lease of your own. It shows what a cached library would keep.",
  keepWarm: "Keep warm",
  keepWarmNote: "How long a lease stays after each job, so that the next one starts sooner.",
  none: "None",

  processes: "Processes",
  process: "Process",
  change: "Change",
  total: "Total",
  worker: (position: number) => `Worker ${position}`,
  details: "Details",
  processesNote: (measure: string) =>
    `Private footprint is memory that no other process shares. Here it is ${measure}.`,
  notMeasurable: "not measurable",
  figures: {
    rss: "RSS",
    pss: "PSS",
    peak: "Peak",
    heap: "Heap in use",
    libraries: "Library data",
    frames: "Frame buffers",
    unaccounted: "Unaccounted",
  },
  ofWhichFrames: "Of which shared frame buffers",
  figureNotes: {
    rss: "All of the process that is in RAM, libraries shared with others included.",
    pss: "RSS with each shared page divided among the processes that use it.",
    peak: "The highest RSS since the process started.",
    heap: "Allocated and not yet freed. Only Deckle’s own processes can be asked.",
    libraries: "The variables and tables of the program and the libraries that it has loaded.",
    frames: "Shared memory in which the window’s picture travels to the screen.",
    unaccounted:
      "The rest: freed memory that the allocator keeps, stacks, and in the app the web view’s copy of the window’s picture.",
  },

  lastRelease: "Last release",
  noRelease: "When the last lease ends, this shows what each step gives back.",
  atRelease: (workers: number) => `Held by ${plural(workers, "worker")}`,
  left: "Left",
  heapAfter: (heap: string) => `Heap still in use: ${heap}.`,
  steps: {
    "documents-closed": "Documents closed",
    "library-destroyed": "Library destroyed",
    "allocator-trimmed": "Allocator trimmed",
    "process-gone": "Process gone",
  } satisfies Record<TeardownStepKind, string>,
  stepNotes: {
    "documents-closed": "Pages are freed, but the allocator may keep their space.",
    "library-destroyed": "PDFium frees its fonts and caches, again to the allocator.",
    "allocator-trimmed": "The allocator hands its free space to the system.",
    "process-gone": "The workers exit, which returns all the rest.",
  } satisfies Record<TeardownStepKind, string>,

  caches: "Caches",
  ofBudget: (size: string, budget: string) => `${size} of ${budget}`,
  cacheNames: { images: "Page images" } satisfies Record<CacheKind, string>,
  cacheNotes: {
    images: "In the app’s memory, so that scrolling back needs no PDFium.",
  } satisfies Record<CacheKind, string>,

  tradeOff: "What releasing costs",
  measure: "Measure",
  measuring: "Measuring…",
  tradeOffNote: "Draws the next page of this document with PDFium released, then with it held.",
  tradeOffNeedsDocument: "Open a document to measure this on it.",
  tradeOffBusy: "A job is using PDFium. Measure again when it has ended.",
  released: "Released",
  held: "Held",
  idleMemory: "Kept while idle",
  nextPage: "Time to next page",
  verdict: (saved: string, delay: string) =>
    `Releasing gives back ${saved}, and makes the next page ${delay} later.`,
  verdictFree: (saved: string) => `Releasing gives back ${saved}, and the next page is no later.`,
};

const ko: typeof en = {
  title: "메모리",
  close: "메모리 패널 닫기",
  panel: "메모리 패널",
  resize: "메모리 패널 너비",
  exportReport: "보고서 내보내기",
  reportSaved: "보고서를 저장했습니다. 파일 이름은 들어 있지 않습니다.",
  duration: (seconds) => duration(seconds, ["초", "분", "시간"]),
  milliseconds: en.milliseconds,
  leaseCount: (count) => `리스 ${number(count)}개`,

  footprint: "전용 메모리",
  footprintNote: "지금 Deckle과 모든 보조 프로세스가 끝나면 시스템이 돌려받을 메모리입니다.",
  freeNow: "지금 비우기",
  freeNowNote:
    "비우면 붙잡기, 대기 유지, 이미지 캐시를 놓습니다. 실행 중인 작업의 리스는 그대로 둡니다.",
  freed: (before, after) => `지금 비우기: 이전 ${before}, 이후 ${after}.`,
  setBaseline: "기준 설정",
  baselineNote: "앞으로의 수치를 지금과 비교합니다.",
  clearBaseline: "기준 지우기",
  sinceBaseline: (change) => `기준 대비 ${change}`,

  timeline: "타임라인",
  timelineNote: (span, peak) =>
    `${span} 동안의 전용 메모리(MB)를 쌓았습니다. 최고는 ${peak}입니다. 가로로 끌면 확대됩니다.`,
  chart: (span, peak) => `${span} 동안의 메모리, 최고 ${peak}`,
  now: "지금",
  pause: "일시 정지",
  resume: "계속",
  earlier: "이전",
  later: "이후",
  zoomIn: "확대",
  zoomOut: "축소",
  roles: { app: "앱", webView: "웹 뷰", worker: "워커", office: "LibreOffice" },
  marks: {
    open: "열기",
    close: "닫기",
    acquire: "획득",
    release: "반납",
    initialisation: "초기화",
    teardown: "정리",
  },
  events: "이벤트",
  pointAtMark: "표시를 가리키면 누가 어느 문서에 리스를 얼마 동안 잡았는지 보여 줍니다.",
  heldFor: (seconds) => `${duration(seconds, ["초", "분", "시간"])} 동안 보유`,
  stillHeld: "보유 중",
  andOthers: (names) => `${names} 등`,

  settled: "메모리가 안정된 지점",
  settledNote:
    "문서를 열고 닫은 뒤 안정되었을 때의 합계입니다. 누수가 있으면 닫을 때마다 올라갑니다.",
  trend: (change, closes) =>
    `열린 문서 수가 같았던 닫기 ${number(closes)}번의 처음과 마지막 차이: ${change}.`,
  after: "시점",
  stillOpen: "열린 문서",
  showAll: "모두 보기",

  generation: (generation) => `${number(generation)}세대`,
  states: { released: "해제됨", starting: "시작 중", ready: "사용 중", "tearing-down": "해제 중" },
  stateNotes: {
    released: "리스를 가진 곳이 없어 워커도 없습니다. 다음 작업이 새 세대를 시작합니다.",
    starting: "워커가 PDFium을 불러오는 중입니다. 지금 들어오는 요청은 모두 이 시작을 함께 씁니다.",
    ready: "마지막 리스가 끝날 때까지 PDFium이 워커에 남아 있습니다.",
    "tearing-down": "마지막 리스가 끝나 워커가 메모리를 돌려주는 중입니다.",
  },
  leases: "리스",
  noLeases: "리스 없음",
  holders: {
    browsing: "둘러보기",
    export: "내보내기",
    closing: "문서 닫기",
    hold: "붙잡기",
    "keep-warm": "대기 유지",
    measuring: "해제 비용 측정",
    doctor: "설치 점검",
  },
  hold: "붙잡기",
  holdNote: "직접 잡는 리스입니다. 라이브러리를 캐시하면 얼마나 남는지 보여 줍니다.",
  keepWarm: "대기 유지",
  keepWarmNote: "다음 작업이 빨리 시작하도록 작업이 끝난 뒤 리스를 남겨 두는 시간입니다.",
  none: "안 함",

  processes: "프로세스",
  process: "프로세스",
  change: "변화",
  total: "합계",
  worker: (position) => `워커 ${position}`,
  details: "자세히",
  processesNote: (measure) =>
    `전용 메모리는 다른 프로세스와 나눠 쓰지 않는 메모리입니다. 측정값: ${measure}.`,
  notMeasurable: "측정 불가",
  figures: {
    rss: "RSS",
    pss: "PSS",
    peak: "최고",
    heap: "사용 중인 힙",
    libraries: "라이브러리 데이터",
    frames: "프레임 버퍼",
    unaccounted: "나머지",
  },
  ofWhichFrames: "그중 공유 프레임 버퍼",
  figureNotes: {
    rss: "공유 라이브러리를 포함해 RAM에 올라 있는 전부입니다.",
    pss: "공유 페이지를 함께 쓰는 프로세스 수로 나눈 RSS입니다.",
    peak: "프로세스가 시작된 뒤 가장 높았던 RSS입니다.",
    heap: "할당한 뒤 아직 해제하지 않은 양입니다. Deckle 자체 프로세스에서만 알 수 있습니다.",
    libraries: "프로그램과 불러온 라이브러리의 변수와 표입니다.",
    frames: "창의 그림을 화면으로 보내는 데 쓰는 공유 메모리입니다.",
    unaccounted:
      "전용 메모리의 나머지로, 할당자가 쥐고 있는 빈 공간과 스택, 그리고 앱에서는 웹 뷰가 보관하는 창 그림입니다.",
  },

  lastRelease: "마지막 해제",
  noRelease: "마지막 리스가 끝나면 단계마다 돌려준 양이 여기에 나타납니다.",
  atRelease: (workers) => `워커 ${number(workers)}개가 쓰던 양`,
  left: "남은 양",
  heapAfter: (heap) => `아직 사용 중인 힙: ${heap}.`,
  steps: {
    "documents-closed": "문서 닫음",
    "library-destroyed": "라이브러리 종료",
    "allocator-trimmed": "할당자 정리",
    "process-gone": "프로세스 종료",
  },
  stepNotes: {
    "documents-closed": "페이지를 해제하지만 그 공간은 할당자에 남을 수 있습니다.",
    "library-destroyed": "PDFium이 글꼴과 캐시를 해제하며, 이것도 할당자로 갑니다.",
    "allocator-trimmed": "할당자가 빈 공간을 시스템에 넘깁니다.",
    "process-gone": "워커가 끝나면서 나머지를 모두 돌려줍니다.",
  },

  caches: "캐시",
  ofBudget: (size, budget) => `${budget} 중 ${size}`,
  cacheNames: { images: "페이지 이미지" },
  cacheNotes: {
    images: "앱 메모리에 두어, 되돌아 스크롤할 때 PDFium이 필요 없습니다.",
  },

  tradeOff: "해제의 비용",
  measure: "측정",
  measuring: "측정 중…",
  tradeOffNote: "이 문서의 다음 페이지를 PDFium을 해제한 상태와 붙잡은 상태에서 각각 그립니다.",
  tradeOffNeedsDocument: "문서를 열면 그 문서로 측정할 수 있습니다.",
  tradeOffBusy: "작업이 PDFium을 쓰고 있습니다. 끝난 뒤 다시 측정하세요.",
  released: "해제",
  held: "붙잡음",
  idleMemory: "쉬는 동안 남는 양",
  nextPage: "다음 페이지까지",
  verdict: (saved, delay) => `해제하면 ${saved}를 돌려받고, 다음 페이지가 ${delay} 늦어집니다.`,
  verdictFree: (saved) => `해제하면 ${saved}를 돌려받고, 다음 페이지도 늦어지지 않습니다.`,
};

export const t = translations(en, ko);
