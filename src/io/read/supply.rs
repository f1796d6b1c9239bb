//! Where an input's bytes come from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::encoding;

/// A regular file, any part of which any thread can read.
#[derive(Clone)]
pub struct SharedFile {
    file: Arc<File>,
    /// The length when it was opened.
    pub len: u64,
}

impl SharedFile {
    pub fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        use std::os::unix::fs::FileExt;
        #[cfg(windows)]
        use std::os::windows::fs::FileExt;

        uninterrupted(|| {
            #[cfg(unix)]
            return self.file.read_at(buffer, offset);
            #[cfg(windows)]
            return self.file.seek_read(buffer, offset);
        })
    }

    /// The file from its start, as UTF-8.
    fn decoded(&self) -> io::Result<Box<dyn Read + Send>> {
        encoding::decoded(FileStream { file: self.clone(), offset: 0 })
    }
}

struct FileStream {
    file: SharedFile,
    offset: u64,
}

impl Read for FileStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.file.read_at(self.offset, buffer)?;
        self.offset += len as u64;
        Ok(len)
    }
}

/// The bytes of an input, with UTF-16 turned into UTF-8. Offsets count the bytes that come out.
pub enum Supply {
    File(SharedFile),
    /// A file in UTF-16. To go back in it is to decode it again.
    Utf16File {
        file: SharedFile,
        decoder: Box<dyn Read + Send>,
        decoded: u64,
    },
    /// A pipe or the like, which can be read only once, and may keep its reader waiting.
    Stream(Box<dyn Read + Send>),
}

impl Supply {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else if metadata.is_file() {
            Ok(Self::File(SharedFile { file: Arc::new(file), len: metadata.len() }))
        } else {
            Self::stream(file)
        }
    }

    pub fn stream(input: impl Read + Send + 'static) -> io::Result<Self> {
        encoding::decoded(input).map(Self::Stream)
    }

    pub fn is_stream(&self) -> bool {
        matches!(self, Self::Stream(_))
    }

    /// The file, if its bytes are the input's as they stand.
    pub fn plain_file(&self) -> Option<&SharedFile> {
        match self {
            Self::File(file) => Some(file),
            _ => None,
        }
    }

    /// A second supply of the same input, unless that is a stream.
    pub fn again(&self) -> Option<Self> {
        match self {
            Self::File(file) | Self::Utf16File { file, .. } => Some(Self::File(file.clone())),
            Self::Stream(_) => None,
        }
    }

    /// Reads some bytes. The first call is for offset 0, and a stream is read in order.
    pub fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => uninterrupted(|| stream.read(buffer)),
            Self::File(file) => {
                let len = file.read_at(offset, buffer)?;
                if offset > 0 || encoding::utf16(&buffer[..len]).is_none() {
                    return Ok(len);
                }
                *self =
                    Self::Utf16File { decoder: file.decoded()?, file: file.clone(), decoded: 0 };
                self.read_at(offset, buffer)
            }
            Self::Utf16File { file, decoder, decoded } => {
                if offset != *decoded {
                    *decoder = file.decoded()?;
                    io::copy(&mut decoder.take(offset), &mut io::sink())?;
                }
                let len = decoder.read(buffer)?;
                *decoded = offset + len as u64;
                Ok(len)
            }
        }
    }
}

fn uninterrupted(mut read: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match read() {
            Err(why) if why.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
