// Generated from the Rust types by `UPDATE_BINDINGS=1 cargo test --bin deckle-desktop bindings`.

/**
 * Part of a page as shown, in fractions of its width and height from the top left corner.
 */
export type Area = { x: number, y: number, width: number, height: number, };

export type Baseline = { at: number, total: number, processes: Array<Process>, };

export type Bookmark = { title: string, page: number | null,
/**
 * A fraction of that page's height, if it names a place.
 */
top: number | null,
/**
 * 0 at the top level.
 */
depth: number, };

export type CacheKind = "images";

export type CacheStatus = { kind: CacheKind, bytes: number, budget: number, };

/**
 * Part of a page as it is shown, in points from its top left corner.
 */
export type Crop = { x: number, y: number, width: number, height: number, };

export type Description = { revision: number, info: DocumentInfo,
/**
 * Where the user was, if they have seen it before.
 */
page: number | null, turns: Turns, };

export type Destination = {
/**
 * For display only.
 */
path: string, chosen: boolean, };

export type DocumentInfo = { kind: Kind, title: string | null,
/**
 * Whether a password was needed to open it.
 */
protected: boolean, pages: Array<PageInfo>,
/**
 * PDF bookmarks or slide titles, in reading order.
 */
outline: Array<Bookmark>, substitutions: Array<Substitution>, };

/**
 * A file's name, for the user's own eyes. The log does not show it.
 */
export type DocumentName = string;

export type DocumentSummary = { id: number,
/**
 * Counts the times that the file has been read.
 */
revision: number, name: string,
/**
 * For display only.
 */
location: string, stage: Stage,
/**
 * Zero until it has been read.
 */
pages: number, deck: boolean,
/**
 * Only a PPTX has the choice.
 */
renderer: Renderer | null, };

export type Dragged = {
/**
 * The one that is pictured under the pointer.
 */
page: number, range: string, crop: Crop | null, };

/**
 * What to do about files that exist.
 */
export type Existing = "replace" | "keep-existing" | "keep-both";

/**
 * Something to know about a document that was exported in full.
 */
export type ExportNote = { "is": "unlocked" } | { "is": "stale", images: number, } | { "is": "no-text", pages: number, };

/**
 * Settings store this, so a field that is added needs a default.
 */
export type ExportOptions = {
/**
 * As [`PageRanges`] reads it. `None` is every page.
 */
pages: string | null,
/**
 * On a contact sheet, the size of each page. `None` is the usual size for the layout.
 */
size: Size | null, format: Format, quality: number,
/**
 * For a PDF: several pages to a sheet, or slides with their notes.
 */
handout: Handout | null,
/**
 * Save the pictures that are embedded in the pages, in place of the pages.
 */
pictures: boolean,
/**
 * Before trimming and turning. The size applies to what is left after all three.
 */
crop: Crop | null, trim: boolean, rotate: Turn,
/**
 * Fill the box of [`Size::Fit`] with paper.
 */
pad: boolean, gray: boolean, mono: boolean, transparent: boolean, noAnnotations: boolean, includeHidden: boolean,
/**
 * An image for each build step of an animated slide.
 */
builds: boolean,
/**
 * As [`NameTemplate`] reads it.
 */
name: string | null, zip: boolean,
/**
 * The number of columns of a contact sheet.
 */
sheet: number | null,
/**
 * Write each page's text, and a manifest.
 */
text: boolean,
/**
 * Write a manifest, with the speaker notes in it.
 */
notes: boolean,
/**
 * Replace existing files.
 */
force: boolean,
/**
 * Leave existing files as they are, and write the rest.
 */
skipExisting: boolean,
/**
 * Use fewer workers than the engine has.
 */
jobs: number | null,
/**
 * Seconds for each conversion and each page, in place of the engine's.
 */
timeout: number | null, };

/**
 * What an export would give, for showing while its options are chosen.
 */
export type ExportPreview = { pages: number, skippedHidden: number,
/**
 * Of the first image, if that is known before it is drawn.
 */
pixels: Pixels | null,
/**
 * The first file's name.
 */
name: string,
/**
 * What follows the export's folder in the path of the folder that the files go into.
 */
subfolder: string, };

export type ExportSample = {
/**
 * A small PNG of the first image, or of the first page of a PDF.
 */
thumbnail: Array<number>,
/**
 * The size of the first file.
 */
bytes: number,
/**
 * Whether that is worked out from only some of its pages.
 */
isEstimate: boolean, };

export type ExportState = { "is": "running" } | { "is": "asking", files: number, example: string, } | { "is": "finished" } | { "is": "cancelled" };

export type ExportStatus = { state: ExportState,
/**
 * Pages saved or failed, out of `total`.
 */
done: number, total: number, unit: ExportUnit,
/**
 * How many of those it has put on the disk, and how many it found there and kept.
 */
written: number, kept: number, failures: Array<Remark<Fault>>, warnings: Array<Remark<Warning>>, notes: Array<Remark<ExportNote>>, };

/**
 * What an export's files are called.
 */
export type ExportUnit = "image" | "file" | "picture";

/**
 * The `code` tags are public: scripts match on them, and the window translates by them.
 */
export type Fault = { "code": "not-found" } | { "code": "unreadable", reason: string, } | { "code": "no-documents" } | { "code": "empty-file" } | { "code": "web-page" } | { "code": "text-document" } | { "code": "spreadsheet" } | { "code": "unsupported", found: string | null, } | { "code": "damaged", reason: string, } | { "code": "no-pages" } | { "code": "no-slides" } | { "code": "password-needed" } | { "code": "password-wrong" } | { "code": "unsupported-encryption", scheme: string, } | { "code": "dynamic-xfa" } | { "code": "portfolio", files: Array<string>, } | { "code": "source-changed" } | { "code": "over-limit", limit: Limit, } | { "code": "too-many-pixels", pixels: Pixels, } | { "code": "too-large-for-format", pixels: Pixels, format: Format, most: number, } | { "code": "bad-range", text: string, } | { "code": "page-past-end", page: number, count: number, } | { "code": "only-hidden" } | { "code": "bad-template", text: string, } | { "code": "bad-option", option: string, value: string, } | { "code": "transparent-jpeg" } | { "code": "options-clash", option: string, other: string, reason: string, } | { "code": "option-needs", option: string, other: string, } | { "code": "crop-outside-page", width: number, height: number, } | { "code": "several-files", count: number, } | { "code": "tiff-too-large" } | { "code": "exists", path: string, } | { "code": "would-replace-source", path: string, } | { "code": "disk-full", path: string, } | { "code": "write-failed", path: string, reason: string, } | { "code": "pdfium-unavailable", reason: string, } | { "code": "worker-crashed", reason: string, } | { "code": "render-failed", reason: string, } | { "code": "render-timeout", seconds: number, } | { "code": "office-missing" } | { "code": "office-too-old", version: string, } | { "code": "office-failed", reason: string, } | { "code": "office-timeout", seconds: number, } | { "code": "cancelled" };

export type Format = "png" | "jpeg" | "webp" | "tiff" | "pdf";

/**
 * The total on each side of the last Free now.
 */
export type Freed = { before: number, after: number, };

/**
 * How pages are laid out on sheets of paper.
 */
export type Handout = "1" | "2" | "3" | "4" | "6" | "9" | "notes";

/**
 * Why a lease is held. It names no file, so reports can be shared.
 */
export type Holder = "browsing" | "export" | "closing" | "hold" | "keep-warm" | "measuring" | "doctor";

export type ImageOrder = { ticket: number, wanted: WantedImage, };

/**
 * All that the second window needs to take part.
 */
export type Invitation = { preferences: Preferences, id: number, description: Description, role: ShowRole, state: unknown, };

/**
 * A document's format, as decided by its content.
 */
export type Kind = "pdf" | "pptx" | "ppt" | "odp";

export type Language = "system" | "en" | "ko";

export type LeaseMark = { id: number, holder: Holder,
/**
 * How long it was held, once it has been released.
 */
seconds: number | null, };

export type LeaseStatus = { id: number, holder: Holder, ageSeconds: number, };

/**
 * A limit on the documents that Deckle opens.
 */
export type Limit = "file-size" | "pdf-size" | "pages" | "unpacked-size" | "xml-size" | "xml-depth";

export type Link = { area: Area, target: LinkTarget, };

export type LinkTarget = { "kind": "page", page: number, top: number | null, } | { "kind": "url", url: string, };

export type Mark = { at: number, kind: MarkKind,
/**
 * For an acquire or a release.
 */
lease: LeaseMark | null, documents: MarkedDocuments, };

export type MarkKind = "open" | "close" | "acquire" | "release" | "initialisation" | "teardown";

/**
 * The first few of some documents. A report has no names.
 */
export type MarkedDocuments = { names: Array<DocumentName>,
/**
 * Whether there were others.
 */
more: boolean, };

export type MemoryGlance = { state: PdfiumState, leases: number, total: number, };

export type MemorySnapshot = {
/**
 * Seconds since the monitor started.
 */
at: number,
/**
 * The system's name for the private footprint.
 */
measure: string, total: number, processes: Array<ProcessRow>,
/**
 * Whether each process's details were read.
 */
detailed: boolean, engine: Status,
/**
 * The last opens and closes, oldest first.
 */
settled: Array<Settled>, baseline: Baseline | null, freed: Freed | null, tradeOff: TradeOff | null, };

export type MemoryView = { snapshot: MemorySnapshot, timeline: Timeline,
/**
 * The moment at which `timeline` ends.
 */
until: number, };

export type PageHits = { page: number,
/**
 * A match has an area for each line that it is on.
 */
matches: Array<Array<Area>>, inNotes: number, };

export type PageInfo = { size: PageSize,
/**
 * The printed page number, such as `iv`, where it differs from the position.
 */
label: string | null, hidden: boolean, title: string | null,
/**
 * Speaker notes.
 */
notes: string | null,
/**
 * The clicks that change an animated slide. Its build steps go from 0, before any, to this.
 */
steps: number,
/**
 * Faults known without drawing the page. Drawing it may reveal more.
 */
warnings: Array<Warning>, };

/**
 * A page's size as shown, in points, after cropping, rotation and `/UserUnit`.
 */
export type PageSize = { width: number, height: number, };

export type PdfiumState = "released" | "starting" | "ready" | "tearing-down";

export type Pixels = { width: number, height: number, };

/**
 * The part of the settings that the page may change. It holds no path.
 */
export type Preferences = { theme: Theme, language: Language, thumbnailWidth: number, sidebar: boolean, notes: boolean, notesHeight: number, memoryWidth: number, rememberRecent: boolean, export: ExportOptions, };

export type Process = { pid: number, role: Role,
/**
 * The program's file name. Its folder and arguments could name the user's files.
 */
program: string, footprint: number, };

export type ProcessRow = {
/**
 * Allocated and not yet freed. Only Deckle's own processes can be asked.
 */
heap: number | null,
/**
 * Shared memory in which frames travel to the screen. It is part of the footprint.
 */
frames: number | null,
/**
 * The footprint less heap in use, frames and library data: freed memory that the allocator
 * keeps, stacks, and in the app WebKit's copy of the window's picture.
 * It is 0 where heap has been allocated and never touched.
 */
unaccounted: number | null, pid: number, role: Role,
/**
 * The program's file name. Its folder and arguments could name the user's files.
 */
program: string, footprint: number,
/**
 * Everything in RAM, shared libraries included.
 */
rss: number | null,
/**
 * RSS with each shared page divided among the processes that map it.
 */
pss: number | null,
/**
 * The highest RSS since the process started.
 */
peak: number | null,
/**
 * The part of the footprint that is the program's and its libraries' own variables and tables.
 */
libraries: number | null, };

export type RecentFile = { name: string,
/**
 * For display only.
 */
folder: string, kind: RecentKind, };

export type RecentKind = "pdf" | "deck" | "folder";

/**
 * A rectangle of an image, in pixels from its top left corner.
 */
export type Region = { x: number, y: number, width: number, height: number, };

/**
 * Something to say about a document, or about one page of it.
 */
export type Remark<What> = { name: string, page: number | null, what: What, };

/**
 * What draws a deck. Only a PPTX has the choice: the other formats always take LibreOffice.
 */
export type Renderer = "built-in" | "libreoffice";

export type Role = "app" | "webView" | "worker" | "office";

/**
 * The footprints at one moment, in bytes. They hold until the next sample.
 */
export type Sample = {
/**
 * Seconds since the monitor started.
 */
at: number, app: number, webView: number, workers: Array<number>, office: number, };

export type SearchEvent = { "type": "found", hits: Array<PageHits>, } | { "type": "ended", outcome: SearchOutcome, };

export type SearchOutcome = { count: number, pagesWithoutText: number, fault: Fault | null, };

export type Settled = { mark: Mark,
/**
 * How many documents were open afterwards.
 */
open: number,
/**
 * `None` until there has been a moment of rest. The next open or close may come first.
 */
total: number | null, };

export type SheetPreview = { plan: ExportPreview,
/**
 * The pages that the range names, for the selection to mirror.
 */
selection: Array<number>, };

export type ShellEvent = { "type": "started", preferences: Preferences, reset: boolean, } | { "type": "recent", files: Array<RecentFile>, } | { "type": "hovering", files: number, } | { "type": "opened", documents: Array<DocumentSummary>, show: number, skipped: Skipped, } | { "type": "changed", document: DocumentSummary, } | { "type": "drawn", id: number, revision: number, page: number, warnings: Array<Warning>, fault: Fault | null, } | { "type": "export", status: ExportStatus, } | { "type": "show", state: unknown, } | { "type": "menu", action: string, };

/**
 * Whom a window of a show faces.
 */
export type ShowRole = "alone" | "presenter" | "audience";

export type ShownLine = { text: string,
/**
 * The left, top, right and bottom of each code point, in ten-thousandths of the page. One flat
 * list takes the page a tenth of the memory that an object for each would.
 */
boxes: Array<number>, };

export type ShownText = { lines: Array<ShownLine>,
/**
 * Only those that can be followed.
 */
links: Array<Link>, };

/**
 * The four ways to ask for an image's size. All of them keep the page's shape.
 */
export type Size = { "dpi": number } | { "width": number } | { "height": number } | { "fit": Pixels };

export type Skipped = { count: number, names: Array<string>, };

export type Stage = { "is": "opening" } | { "is": "converting" } | { "is": "ready" } | { "is": "failed", fault: Fault, };

export type Status = { state: PdfiumState,
/**
 * The newest generation, or 0 before the first acquire.
 */
generation: number, leases: Array<LeaseStatus>, workers: Array<WorkerStatus>, caches: Array<CacheStatus>, hold: boolean, keepWarmSeconds: number, lastTeardown: Teardown | null, };

/**
 * The private footprint of all the generation's workers, in bytes, on each side of one step.
 */
export type Step = { kind: StepKind, before: number, after: number,
/**
 * Their heap in use after the step. The rest of `after` is mostly kept by the allocator.
 */
heap: number | null, milliseconds: number, };

export type StepKind = "documents-closed" | "library-destroyed" | "allocator-trimmed" | "process-gone";

/**
 * A font that the document asks for and this machine lacks, with the one drawn in its place.
 */
export type Substitution = { wanted: string, used: string, };

/**
 * What the end of one generation gave back, as the operating system counts it.
 */
export type Teardown = { generation: number,
/**
 * Each worker's private footprint at the release, in bytes.
 */
workers: number[], steps: Array<Step>, };

/**
 * Before the code point `offset` of a line.
 */
export type TextPosition = { page: number, line: number, offset: number, };

export type Theme = "system" | "light" | "dark";

/**
 * Samples and marks, each in order of time.
 */
export type Timeline = { samples: Array<Sample>, marks: Array<Mark>, };

export type TradeOff = { released: TradeOffCost, held: TradeOffCost, };

export type TradeOffCost = {
/**
 * The workers' footprint while they wait for the next page.
 */
idleBytes: number,
/**
 * From asking for a lease to having the next page's image.
 */
milliseconds: number, };

/**
 * Degrees clockwise: 0, 90, 180 or 270.
 */
export type Turn = number;

/**
 * By page number.
 */
export type Turns = { [key in number]: Turn };

export type Urgency = "preview" | "thumbnail" | "prefetch";

export type WantedImage = { id: number, revision: number, page: number, step: number | null,
/**
 * The size of the whole page.
 */
pixels: Pixels, region: Region | null, priority: Urgency, };

/**
 * Raised only where no remedy gives the right picture. The `code` tags are stable.
 */
export type Warning = { "code": "smart-art-without-drawing" } | { "code": "missing-font", script: string, } | { "code": "linked-picture-blocked" } | { "code": "annotation-not-drawn", kind: string, } | { "code": "overprint-not-shown" } | { "code": "object-not-drawn", kind: string, } | { "code": "part-damaged", part: string, } | { "code": "not-drawn", what: string, };

export type WorkerStatus = { pid: number,
/**
 * Bytes of heap in use at its last reply.
 */
heap: number | null, };
