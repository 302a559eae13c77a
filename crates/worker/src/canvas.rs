//! [`Canvas`]: pixels that are reused from page to page.

use deckle_protocol::{Error, Result};
use memmap2::MmapMut;

#[derive(Default)]
pub struct Canvas(Option<MmapMut>);

impl Canvas {
    pub fn pixels(&mut self, pixels: usize) -> Result<&mut [u32]> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = pixels * size_of::<u32>();
        let canvas = match self.0.take().filter(|canvas| canvas.len() >= bytes) {
            Some(canvas) => canvas,
            None => {
                let canvas = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE))
                    .map_err(|error| Error::RenderFailed { reason: error.to_string() })?;
                // A few large faults in place of thousands of small ones, where the system can.
                #[cfg(target_os = "linux")]
                let _ = canvas.advise(memmap2::Advice::HugePage);
                canvas
            }
        };
        Ok(bytemuck::cast_slice_mut(&mut self.0.insert(canvas)[..bytes]))
    }
}
