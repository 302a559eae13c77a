//! One large picture drawn by two workers at once, where there is no other page to give them.

use std::sync::Arc;

use deckle_protocol::{Picture, Result, Slice, Warning};
use futures_util::{StreamExt, stream};
use tokio::sync::Semaphore;

use super::{Pool, SharedFile, Sink, Terms};

/// Each worker parses the page and decodes its images for itself, so more would cost much memory.
const MOST_WORKERS: usize = 2;

impl Pool {
    /// Like [`Pool::draw`], with at most `workers` at work. A small picture has one, which
    /// encodes it on the cores that the others would have had.
    pub async fn draw_in_slices(
        &self,
        files: &[Arc<SharedFile>],
        mut picture: Picture,
        workers: usize,
        terms: Terms,
        sink: &mut impl Sink,
    ) -> Result<Vec<(usize, Warning)>> {
        let Some(slices) = Slice::cut(picture.pixels, picture.encoding.format) else {
            picture.encoding.has_spare_cores = workers > 1;
            return self.draw(files, picture, terms, sink).await;
        };
        let workers = Semaphore::new(workers.min(MOST_WORKERS));
        let draw = async |slice: Slice| {
            let _worker = workers.acquire().await;
            let (drawn, bytes) = self.draw_slice(files, &picture, slice.clone(), terms).await?;
            Ok((slice, drawn, bytes))
        };
        // Some are drawn ahead, so that a slow slice does not leave the other worker idle.
        let mut pairs = stream::iter(slices).map(&draw).buffered(2 * MOST_WORKERS).chunks(2);

        let (mut warnings, mut checksums) = (None, Vec::new());
        while let Some(pair) = pairs.next().await {
            let pair = pair.into_iter().collect::<Result<Vec<_>>>()?;
            let has_colour = pair.iter().any(|(_, drawn, _)| !drawn.grey);
            for (slice, mut drawn, mut bytes) in pair {
                if slice.may_be_grey && drawn.grey && has_colour {
                    (_, drawn, bytes) = draw(Slice { may_be_grey: false, ..slice }).await?;
                }
                // They are about the page, so every slice has the same.
                warnings.get_or_insert(drawn.warnings);
                checksums.push(drawn.checksum);
                sink.write(bytes.into()).await?;
            }
        }
        sink.write(self.end_slices(picture.encoding.format, checksums, terms).await?.into())
            .await?;
        Ok(warnings.unwrap_or_default())
    }
}
