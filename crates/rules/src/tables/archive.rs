//! A workbook's bytes, which cannot be made to unpack without end.

use super::budget::MAX_BYTES;
use std::collections::HashMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use zip::ZipArchive;
use zip::result::ZipResult;

/// A sheet is read twice, and perhaps by two entries.
const PASSES: usize = 4;

/// Charges each part's size whenever the part is opened, since many sheets may lead to one part.
pub(super) struct Archive {
    bytes: Cursor<Vec<u8>>,
    /// What each part unpacks to, by where its data starts.
    sizes: HashMap<u64, usize>,
    left: usize,
}

impl Archive {
    /// With what it unpacks to. The `zip` crate refuses a part that grows past the size that it declares.
    pub fn measure(bytes: Vec<u8>) -> ZipResult<(Self, usize)> {
        let (mut zip, mut sizes, mut total) = (ZipArchive::new(Cursor::new(&bytes))?, HashMap::new(), 0_usize);
        for index in 0..zip.len() {
            let part = zip.by_index_raw(index)?;
            let size = usize::try_from(part.size()).unwrap_or(usize::MAX);
            let largest = sizes.entry(part.data_start().unwrap_or_default()).or_default();
            (*largest, total) = (size.max(*largest), total.saturating_add(size));
        }
        let left = PASSES * total.clamp(MAX_BYTES / 16, MAX_BYTES);
        Ok((Self { bytes: Cursor::new(bytes), sizes, left }, total))
    }
}

impl Read for Archive {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(size) = self.sizes.get(&self.bytes.position()) {
            let left = self.left.checked_sub(*size);
            self.left = left.ok_or_else(|| io::Error::other("the same part is unpacked over and over"))?;
        }
        self.bytes.read(buffer)
    }
}

impl Seek for Archive {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}
