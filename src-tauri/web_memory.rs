//! Keeps the web view's memory in proportion to what is on the screen.

use std::sync::OnceLock;

use deckle_memory::Role;
use tauri::WebviewWindow;

/// How far the web view may be above its starting size and still keep its page. This is more than
/// a short document takes, so that most closes do not reload.
const TOLERATED_GROWTH: u64 = 14 << 20;

static STARTING_SIZE: OnceLock<u64> = OnceLock::new();

/// Call before any thread has started.
pub fn prepare() {
    platform::prepare();
}

/// Sets the web view up as a document viewer rather than a browser.
pub fn configure(window: &WebviewWindow) -> tauri::Result<()> {
    window.with_webview(platform::configure)
}

/// Call when a page has loaded. Only the first call counts.
pub fn note_starting_size() {
    STARTING_SIZE.get_or_init(footprint);
}

/// Call when the last document has closed. A web view keeps a little of every image and element
/// that its page has had, for as long as the page lasts, so a page that has grown is loaded again.
/// The shell has all the state that matters.
pub fn release(window: &WebviewWindow) {
    let has_grown = STARTING_SIZE.get().is_some_and(|start| footprint() > start + TOLERATED_GROWTH);
    if has_grown && let Err(error) = window.reload() {
        tracing::warn!(%error, "the page could not be loaded again");
    }
}

fn footprint() -> u64 {
    let processes = deckle_memory::processes(std::process::id());
    processes.iter().filter(|it| it.role == Role::WebView).map(|it| it.footprint).sum()
}

#[cfg(target_os = "linux")]
mod platform {
    use tauri::webview::PlatformWebview;
    use webkit2gtk::{CacheModel, WebContextExt, WebViewExt};

    /// WebKit's processes take these only from the environment that they inherit.
    const ENVIRONMENT: [(&str, &str); 5] = [
        // The compositor keeps a pool of textures that it never gives back, and pages are already
        // bitmaps. The setting of the same effect crashes a view that is being resized.
        ("WEBKIT_DISABLE_COMPOSITING_MODE", "1"),
        // Compiled code and its profiles are never given back, and the page's scripts do little.
        ("JSC_useJIT", "false"),
        // Each event from the shell arrives as a script of its own, which will never run again.
        ("JSC_useCodeCache", "false"),
        // glibc otherwise keeps an arena for each thread, and twice the largest image in each.
        ("MALLOC_ARENA_MAX", "1"),
        ("MALLOC_TRIM_THRESHOLD_", "131072"),
    ];

    #[allow(unsafe_code, reason = "WebKitGTK has no other way to set its processes' environment")]
    pub fn prepare() {
        deckle_memory::use_one_heap();
        for (name, value) in ENVIRONMENT {
            // SAFETY: no other thread exists yet, so nothing can be reading the environment.
            unsafe { std::env::set_var(name, value) };
        }
    }

    pub fn configure(view: PlatformWebview) {
        // A browser's cache keeps images that have left the page. The engine has its own cache.
        if let Some(context) = view.inner().context() {
            context.set_cache_model(CacheModel::DocumentViewer);
        }
    }
}

/// WKWebView and WebView2 have no such settings.
#[cfg(not(target_os = "linux"))]
mod platform {
    pub fn prepare() {}

    pub fn configure(_: tauri::webview::PlatformWebview) {}
}
