//! [`RendererArgs`]: the choice of what draws a PPTX.

use clap::ValueEnum;
use deckle_protocol::Renderer;

#[derive(clap::Args)]
pub struct RendererArgs {
    /// What draws a PPTX; PPT and ODP always use LibreOffice
    #[arg(long, default_value = "built-in", ignore_case = true)]
    renderer: RendererName,
}

#[derive(Clone, Copy, ValueEnum)]
enum RendererName {
    BuiltIn,
    Libreoffice,
}

impl RendererArgs {
    pub fn chosen(&self) -> Renderer {
        match self.renderer {
            RendererName::BuiltIn => Renderer::BuiltIn,
            RendererName::Libreoffice => Renderer::LibreOffice,
        }
    }
}
