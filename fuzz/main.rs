//! Hands libFuzzer's inputs to the target that `FUZZ_TARGET` names, after saving its samples in `FUZZ_CORPUS`.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use kubetables::fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set");
    TARGETS.iter().find(|target| target.name == name).expect("src/fuzz/mod.rs has a target of that name")
});

fn save_samples() {
    let folder = std::env::var("FUZZ_CORPUS").expect("FUZZ_CORPUS is set");
    for (number, sample) in TARGET.samples.iter().enumerate() {
        std::fs::write(Path::new(&folder).join(format!("sample-{number}")), sample).expect("the corpus is writable");
    }
}

libfuzzer_sys::fuzz_target!(init: save_samples(), |input: &[u8]| (TARGET.check)(input));
