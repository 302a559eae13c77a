//! What differs between desktops. Each module has the same functions.

#[cfg(target_os = "linux")]
mod gtk;
#[cfg(not(target_os = "linux"))]
mod macos_windows;

#[cfg(target_os = "linux")]
pub use self::gtk::*;
#[cfg(not(target_os = "linux"))]
pub use self::macos_windows::*;

/// Takes the files of a later launch.
pub type OnLaunch = fn(&tauri::AppHandle, Vec<std::path::PathBuf>);
