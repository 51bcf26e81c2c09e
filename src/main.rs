#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::io::Result<std::process::ExitCode> {
    let runtime = tokio::runtime::Runtime::new()?;
    let code = runtime.block_on(kubetables::cli::main());
    // A credential plugin that hangs would otherwise keep the process from ending.
    runtime.shutdown_timeout(std::time::Duration::from_secs(2));
    Ok(code)
}
