//! `kubetables completions`

use std::io::Write;

use anyhow::Result;

#[derive(clap::Args)]
#[command(after_help = "Example, for ~/.bashrc:\n  source <(kubetables completions bash)")]
pub struct Args {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

pub fn run(Args { shell }: Args) -> Result<()> {
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::parser(), "kubetables", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
