//! Keeps the web view's memory in proportion to what is on the screen.

use tauri::WebviewWindow;

/// Call before any thread has started.
pub fn prepare() {
    platform::prepare();
}

/// Sets the web view up as a document viewer rather than a browser.
pub fn configure(window: &WebviewWindow) -> tauri::Result<()> {
    window.with_webview(platform::configure)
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
