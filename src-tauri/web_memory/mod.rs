//! Keeps the web view's memory in proportion to what is on the screen.

#[cfg(target_os = "linux")]
mod gpu;
#[cfg(target_os = "linux")]
mod webkit_gtk;

/// Call before any thread has started.
pub fn prepare() {
    #[cfg(target_os = "linux")]
    webkit_gtk::prepare();
}

/// Call before the first window is made.
pub fn before_first_window() {
    #[cfg(target_os = "linux")]
    webkit_gtk::empty_caches_regularly();
}

/// Sets the web view up as a document viewer rather than a browser. WKWebView and WebView2 have no
/// such settings.
pub fn configure(window: &tauri::WebviewWindow) -> tauri::Result<()> {
    window.with_webview(|_view| {
        #[cfg(target_os = "linux")]
        webkit_gtk::configure(&_view.inner());
    })
}
