//! The page when built for wasm32, the command-line tool elsewhere.

/// A small allocator that is made for Wasm.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() -> std::process::ExitCode {
    podfit::run()
}
