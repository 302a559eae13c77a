//! The settings that keep WebKitGTK small. docs/memory.md has what each is worth.

use std::cell::Cell;
use std::env;
use std::path::Path;
use std::time::{Duration, Instant};

use gtk::glib::gobject_ffi::{g_param_spec_get_default_value, g_value_set_boxed};
use gtk::glib::translate::ToGlibPtr;
use gtk::prelude::*;
use gtk::{cairo, glib};
use webkit2gtk::{
    CacheModel, MemoryPressureSettings, WebContext, WebContextExt, WebView, WebViewExt,
};

use super::gpu;

/// WebKit's processes take these only from the environment that they inherit.
const ENVIRONMENT: [(&str, &str); 6] = [
    // Compiled code and its profiles are never given back, and the interface's scripts do little.
    ("JSC_useJIT", "false"),
    // Each event from the shell arrives as a script of its own, which will never run again.
    ("JSC_useCodeCache", "false"),
    // The collector would let some 6 MB of garbage build up, and leave the last of it for minutes.
    ("JSC_percentCPUPerMBForEdenTimer", "0.01"),
    ("JSC_percentCPUPerMBForFullTimer", "0.01"),
    // glibc otherwise keeps an arena for each thread, and twice the largest image in each.
    ("MALLOC_ARENA_MAX", "1"),
    ("MALLOC_TRIM_THRESHOLD_", "131072"),
];

/// Without a GPU the compositor is emulated, at several times the memory and the time of plain
/// painting. The setting of the same effect crashes a view that is being resized.
const NO_COMPOSITOR: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";

/// Each time, WebKit also measures itself, which takes as long as a frame.
const EMPTY_CACHES_EVERY: Duration = Duration::from_secs(8);

/// In logical pixels: 2 MB across a 4K screen.
const BAND_HEIGHT: usize = 64;
const LONGEST_BAND: Duration = Duration::from_millis(400);

#[allow(unsafe_code, reason = "WebKitGTK has no other way to set its processes' environment")]
pub fn prepare() {
    if env::var_os("MALLOC_ARENA_MAX").is_none() {
        deckle_memory::use_one_heap();
    }
    let no_compositor = (!gpu::is_usable(Path::new("/"))).then_some((NO_COMPOSITOR, "1"));
    // SAFETY: no other thread exists yet.
    unsafe { deckle_memory::web_view::set(ENVIRONMENT.into_iter().chain(no_compositor)) };
}

/// Has each web process empty its caches of fonts, glyphs and measured text now and then. They
/// refill in a few milliseconds, and are otherwise kept until the whole system is short of memory.
#[allow(unsafe_code, reason = "Tauri makes the web context, and cannot be given this setting")]
pub fn empty_caches_regularly() {
    let mut settings = MemoryPressureSettings::new();
    // WebKit does this at each poll that finds the process over that share of its limit.
    settings.set_conservative_threshold(f64::MIN_POSITIVE);
    settings.set_poll_interval(EMPTY_CACHES_EVERY.as_secs_f64());
    let class = glib::Class::<WebContext>::from_type(WebContext::static_type());
    if let Some(property) = class.and_then(|it| it.find_property("memory-pressure-settings")) {
        // SAFETY: a property's default is a value of its type on the heap, which GLib reads only when
        // an object is made. No context exists yet, and only this thread makes them.
        unsafe {
            let default = g_param_spec_get_default_value(property.to_glib_none().0);
            g_value_set_boxed(default.cast_mut(), settings.as_ptr().cast());
        }
    }
}

pub fn configure(view: &WebView) {
    // A browser's cache keeps images that are no longer shown. The engine has its own cache.
    if let Some(context) = view.context() {
        context.set_cache_model(CacheModel::DocumentViewer);
    }
    let is_composited = env::var_os(NO_COMPOSITOR).is_none_or(|value| value == "0");
    if !is_composited && view.display().backend().is_x11() {
        draw_in_bands(view);
    }
}

/// Cairo hands a frame to the X server through shared memory that it never gives back: two whole
/// frames, which is 64 MB at 4K. Sent a band at a time, a frame needs two bands.
fn draw_in_bands(view: &WebView) {
    let in_band = Cell::new(false);
    view.connect_draw(move |view, context| {
        if in_band.replace(true) {
            return glib::Propagation::Proceed;
        }
        let drawn = draw_bands(view, context);
        in_band.set(false);
        if drawn.is_ok() { glib::Propagation::Stop } else { glib::Propagation::Proceed }
    });
}

fn draw_bands(view: &WebView, context: &cairo::Context) -> Result<(), cairo::Error> {
    let (left, top, right, bottom) = context.clip_extents()?;
    for y in (top.floor() as i32..bottom.ceil() as i32).step_by(BAND_HEIGHT) {
        context.save()?;
        context.rectangle(left, y.into(), right - left, BAND_HEIGHT as f64);
        context.clip();
        let start = Instant::now();
        view.draw(context);
        context.restore()?;
        // With no picture yet, WebKit waits half a second for its web process, which may itself be
        // waiting for this thread. Waiting again for every band would freeze the window.
        if start.elapsed() > LONGEST_BAND {
            view.queue_draw();
            break;
        }
        // The band's memory is free for the next once the server has read it.
        view.display().sync();
    }
    Ok(())
}
