//! Bodies as the log holds them: zstd frames, each either whole or relative to the object's previous body.
//!
//! A whole body is compressed against a fixed dictionary of common Kubernetes text, which is thus part of the store's
//! format and must never change.

use std::cell::RefCell;
use std::io;
use std::sync::LazyLock;

use zstd::bulk::{Compressor, Decompressor};
use zstd::dict::{DecoderDictionary, EncoderDictionary};
use zstd::zstd_safe::{CParameter, DCtx, get_error_name, get_frame_content_size};

const DICTIONARY: &[u8] = include_bytes!("dictionary.txt");
/// Negative levels skip entropy coding of literals, which for small frames costs more time than all the rest.
const LEVEL: i32 = -1;
/// Above any object that an API server stores; a larger claim in a frame means damage.
const MAX_BODY_BYTES: u64 = 256 << 20;

static ENCODER: LazyLock<EncoderDictionary> = LazyLock::new(|| EncoderDictionary::copy(DICTIONARY, LEVEL));
static DECODER: LazyLock<DecoderDictionary> = LazyLock::new(|| DecoderDictionary::copy(DICTIONARY));

thread_local! {
    static COMPRESSOR: RefCell<Option<Compressor<'static>>> = const { RefCell::new(None) };
    static DECOMPRESSOR: RefCell<Option<Decompressor<'static>>> = const { RefCell::new(None) };
}

pub fn checksum(body: &str) -> i64 {
    xxhash_rust::xxh3::xxh3_64(body.as_bytes()) as i64
}

pub fn pack(body: &str, previous: Option<&str>) -> io::Result<Vec<u8>> {
    COMPRESSOR.with_borrow_mut(|slot| {
        let compressor = match slot {
            Some(compressor) => compressor,
            None => {
                let mut compressor = Compressor::with_prepared_dictionary(&ENCODER)?;
                compressor.set_parameter(CParameter::CompressionLevel(1))?;
                slot.insert(compressor)
            }
        };
        let packed = match previous {
            Some(previous) => compressor.compress_with_prefix(body.as_bytes(), previous.as_bytes()),
            None => compressor.compress(body.as_bytes()),
        };
        // The compressor's buffer is as large as the body, and would stay so in the queue.
        packed.map(|packed| packed.as_slice().to_vec())
    })
}

pub fn unpack(packed: &[u8], previous: Option<&str>) -> io::Result<String> {
    let size = get_frame_content_size(packed).ok().flatten().filter(|size| *size <= MAX_BODY_BYTES);
    let mut body = Vec::with_capacity(size.ok_or(io::ErrorKind::InvalidData)? as usize);
    match previous {
        Some(previous) => DCtx::create()
            .decompress_using_dict(&mut body, packed, previous.as_bytes())
            .map_err(|code| io::Error::other(get_error_name(code)))?,
        None => DECOMPRESSOR.with_borrow_mut(|slot| {
            let decompressor = match slot {
                Some(decompressor) => decompressor,
                None => slot.insert(Decompressor::with_prepared_dictionary(&DECODER)?),
            };
            decompressor.decompress_to_buffer(packed, &mut body)
        })?,
    };
    String::from_utf8(body).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_change_packs_small_and_round_trips() {
        let mut random = fastrand::Rng::with_seed(1);
        let old: String = (0..4000).map(|_| random.alphanumeric()).collect();
        let new = format!("{}!{}", &old[..2000], &old[2000..]);
        let relative = pack(&new, Some(&old)).unwrap();
        assert!(relative.len() < 64, "{}", relative.len());
        assert_eq!(unpack(&relative, Some(&old)).unwrap(), new);
        assert_eq!(unpack(&pack(&new, None).unwrap(), None).unwrap(), new);
        assert!(unpack(b"not a frame", None).is_err());
    }
}
