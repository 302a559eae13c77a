//! Whether this machine has a GPU that WebKit's compositor can use.

use std::fs;
use std::path::Path;

/// The kernel's drivers for real GPUs that Mesa serves. A virtual machine's adapter is usually
/// drawn in software, and NVIDIA's own driver is known to leave WebKitGTK's window blank.
const DRIVERS: [&str; 9] =
    ["amdgpu", "asahi", "i915", "msm", "nouveau", "panfrost", "radeon", "v3d", "xe"];

/// `root` is `/`, except in tests.
pub fn is_usable(root: &Path) -> bool {
    let devices = fs::read_dir(root.join("dev/dri")).into_iter().flatten().flatten();
    let mut nodes = devices
        .filter(|device| device.file_name().to_string_lossy().starts_with("renderD"))
        .peekable();
    // WebKit chooses among them, so each must do.
    nodes.peek().is_some()
        && nodes.all(|node| {
            let link = root.join("sys/class/drm").join(node.file_name()).join("device/driver");
            let driver = fs::read_link(link).unwrap_or_default();
            DRIVERS.iter().any(|name| driver.ends_with(name))
                && fs::File::options().read(true).write(true).open(node.path()).is_ok()
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_render_node_must_have_a_known_driver() {
        let cases: [(&[&str], bool); 5] = [
            (&[], false),
            (&["i915"], true),
            (&["amdgpu", "xe"], true),
            (&["i915", "nvidia"], false),
            (&["virtio-pci"], false),
        ];
        for (drivers, expected) in cases {
            let root = tempfile::tempdir().unwrap();
            let nodes = root.path().join("dev/dri");
            fs::create_dir_all(&nodes).unwrap();
            fs::write(nodes.join("card0"), "").unwrap();
            for (index, driver) in drivers.iter().enumerate() {
                let name = format!("renderD{}", 128 + index);
                let device = root.path().join("sys/class/drm").join(&name).join("device");
                fs::create_dir_all(&device).unwrap();
                let target = format!("../bus/pci/drivers/{driver}");
                std::os::unix::fs::symlink(target, device.join("driver")).unwrap();
                fs::write(nodes.join(name), "").unwrap();
            }
            assert_eq!(is_usable(root.path()), expected, "{drivers:?}");
        }
    }
}
