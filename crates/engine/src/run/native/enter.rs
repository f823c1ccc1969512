//! Runs machine code. This is Liza's only `unsafe`.

#![allow(unsafe_code)]

use super::host::Host;
use memmap2::{Mmap, MmapMut};

#[derive(Debug)]
pub(super) struct Executable {
    code: Mmap,
    /// How many words of a frame the code may touch.
    words: usize,
}

pub(super) fn is_possible() -> bool {
    is_x86_feature_detected!("avx") && std::env::var_os("LIZA_NATIVE").is_none_or(|value| value != "0")
}

impl Executable {
    /// Only `write` may call this. `None` where the system lets no program make code.
    pub fn new(bytes: &[u8], words: usize) -> Option<Self> {
        let mut code = MmapMut::map_anon(bytes.len()).ok()?;
        code.copy_from_slice(bytes);
        Some(Self { code: code.make_exec().ok()?, words })
    }

    pub fn address(&self) -> u64 {
        self.code.as_ptr() as u64
    }

    /// Plays a fight in a frame that was made for this code. False if it gave up.
    pub fn enter(&self, host: &mut Host, frame: &mut [f64]) -> bool {
        assert!(frame.len() >= self.words);
        // SAFETY: the code begins with a function of this type, which keeps to the calling convention and needs only
        // AVX. It touches nothing but the frame: each address in it is fixed, or has an index that `kinds` has bounded
        // or that it checks. Queues are checked against the arena's end, and every jump and call goes through the
        // pool, which only this module's siblings fill.
        unsafe {
            let play: extern "sysv64" fn(&mut Host, *mut f64) -> bool = std::mem::transmute(self.code.as_ptr());
            play(host, frame.as_mut_ptr())
        }
    }
}
