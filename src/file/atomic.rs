//! Files that appear whole or not at all: written beside their place, then renamed into it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tempfile::{Builder, NamedTempFile, TempPath};

use crate::{Error, Result};

/// After so many bytes, another thread sends a draft to the disk while the writing goes on. Fewer
/// leave less to wait for at the end, but cost more syncs.
const SYNC_BYTES: usize = 16 << 20;
/// The longest chain of symbolic links that Linux follows.
const MOST_LINKS: usize = 40;

/// A file that replaces the old one only when it is [committed](Self::commit). Dropped before
/// that, it leaves no trace.
///
/// The paths `-` and `/dev/stdout` mean standard output. That, a device and a pipe are written in
/// place. Writes are not buffered, and their errors name the file.
///
/// ```
/// use std::io::Write;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("first.txt");
///
/// let mut file = queens::AtomicFile::create(&path)?;
/// writeln!(file, "1 5 8 6 3 7 2 4")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert!(path.exists());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Debug)]
pub struct AtomicFile {
    /// What errors call it.
    name: PathBuf,
    output: Output,
}

#[derive(Debug)]
enum Output {
    Stdout(io::Stdout),
    Stderr(io::Stderr),
    InPlace(File),
    Draft(Draft),
}

impl AtomicFile {
    /// Starts a file for `path`. This fails at once if the folder cannot be written, or if the old
    /// file is read-only.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let output = Output::open(path).map_err(Error::io("write", path))?;
        let name = if let Output::Stdout(_) = output { "standard output".as_ref() } else { path };
        Ok(Self { name: name.to_owned(), output })
    }

    /// Replaces the file at `path` with `bytes`.
    pub fn replace(path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(bytes)?;
        file.commit()
    }

    /// Whether this is standard output, which then has no room for other results.
    pub fn is_stdout(&self) -> bool {
        matches!(self.output, Output::Stdout(_))
    }

    /// Whether this is a screen, which has no use for a binary format.
    pub fn is_terminal(&self) -> bool {
        match &self.output {
            Output::Stdout(stream) => stream.is_terminal(),
            Output::Stderr(stream) => stream.is_terminal(),
            Output::InPlace(file) => file.is_terminal(),
            Output::Draft(_) => false,
        }
    }

    /// Fails if the disk is known to lack room for so many bytes.
    pub fn check_room(&self, bytes: u64) -> Result<()> {
        let stdout = Path::new("/dev/stdout");
        let place = match &self.output {
            Output::Draft(draft) => &*draft.path,
            // Only on Linux does this path lead to the disk that the output goes to.
            Output::Stdout(_) if cfg!(target_os = "linux") && stdout.is_file() => stdout,
            _ => return Ok(()),
        };
        match fs4::available_space(place) {
            Ok(free) if free < bytes => Err(Error::Invalid(format!(
                "{} needs {} MB of disk, and {} MB is free; make room, or write elsewhere",
                self.name.display(),
                bytes.div_ceil(1_000_000),
                free / 1_000_000
            ))),
            _ => Ok(()),
        }
    }

    /// Puts the file in its place, and returns once it is on the disk.
    pub fn commit(self) -> Result<()> {
        Self::commit_all(vec![self])
    }

    /// Commits the files in their order. None takes its place before all are on the disk, so a
    /// disk that fills leaves all the old ones.
    pub(crate) fn commit_all(files: Vec<Self>) -> Result<()> {
        let mut drafts = Vec::new();
        for mut file in files {
            file.flush()?;
            if let Output::Draft(mut draft) = file.output {
                draft.sync().map_err(Error::io("write", &file.name))?;
                drafts.push((draft, file.name));
            }
        }
        drafts.into_iter().try_for_each(|(it, name)| it.rename().map_err(Error::io("write", &name)))
    }

    /// An error that becomes an [`Error::Io`] with the file's name, when it is passed on with `?`.
    fn named(&self, source: io::Error) -> io::Error {
        io::Error::new(source.kind(), Error::io("write", &self.name)(source))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.writer().write(bytes).map_err(|source| self.named(source))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.writer().flush().map_err(|source| self.named(source))
    }
}

/// Seeking fails for whatever is written in place.
impl Seek for AtomicFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        let sought = match &mut self.output {
            Output::Draft(draft) => draft.file.seek(position),
            _ => Err(ErrorKind::NotSeekable.into()),
        };
        sought.map_err(|source| self.named(source))
    }
}

impl Output {
    fn open(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == "-" {
            return Ok(Self::Stdout(io::stdout()));
        }
        // What a symbolic link points to is replaced, not the link. But the file behind an open
        // descriptor is also the shell's, which may have written to it and may write more.
        let mut place = path.to_owned();
        for _ in 0..MOST_LINKS {
            match (descriptor(&place), fs::read_link(&place)) {
                (Some(1), _) => return Ok(Self::Stdout(io::stdout())),
                (Some(2), _) => return Ok(Self::Stderr(io::stderr())),
                (Some(_), _) => return File::options().append(true).open(path).map(Self::InPlace),
                (None, Ok(target)) => place = folder_of(&place).join(target),
                (None, Err(_)) => break,
            }
        }
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => File::create(path).map(Self::InPlace),
            Ok(old) if old.permissions().readonly() => Err(read_only()),
            Ok(old) => Draft::create(place, Some(old.permissions())).map(Self::Draft),
            Err(error) if place.is_symlink() => Err(error),
            Err(_) => Draft::create(place, None).map(Self::Draft),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stream) => stream,
            Self::Stderr(stream) => stream,
            Self::InPlace(file) => file,
            Self::Draft(draft) => draft,
        }
    }
}

/// The number in a path such as `/dev/fd/1`.
fn descriptor(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    (fs::canonicalize(folder_of(path)).ok()? == fs::canonicalize("/dev/fd").ok()?).then_some(number)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// A rename would replace a read-only file, so it is refused here.
fn read_only() -> io::Error {
    io::Error::new(
        ErrorKind::PermissionDenied,
        "it is read-only; allow writing, or write elsewhere",
    )
}

/// A hidden file beside the place that it will take.
#[derive(Debug)]
struct Draft {
    file: File,
    /// Dropping this removes the file.
    path: TempPath,
    place: PathBuf,
    unsynced_bytes: usize,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl Draft {
    fn create(place: PathBuf, permissions: Option<fs::Permissions>) -> io::Result<Self> {
        let explain = |error: io::Error| match error.kind() {
            ErrorKind::NotFound => io::Error::other("there is no such folder; make it first"),
            _ => error,
        };
        let (file, path) = hidden_file_in(folder_of(&place)).map_err(explain)?.into_parts();
        // The file is our own, so this fails only where the file system has no modes to set.
        let _ = permissions.map(|permissions| file.set_permissions(permissions));
        Ok(Self { file, path, place, unsynced_bytes: 0, syncing: None })
    }

    fn finish_syncing(&mut self) -> io::Result<()> {
        self.syncing.take().map_or(Ok(()), |thread| thread.join().expect("a sync does not panic"))
    }

    fn sync(&mut self) -> io::Result<()> {
        self.finish_syncing()?;
        sync(&self.file)
    }

    fn rename(mut self) -> io::Result<()> {
        retry_while(is_open_elsewhere, || fs::rename(&self.path, &self.place))?;
        self.path.disable_cleanup(true);
        // The new name outlasts a power cut only once the folder is synced. Windows and some file
        // systems cannot do that, and the file is in its place either way.
        let _ = File::open(folder_of(&self.place)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let idle = self.syncing.as_ref().is_none_or(JoinHandle::is_finished);
        if idle && self.unsynced_bytes >= SYNC_BYTES {
            self.finish_syncing()?;
            let file = self.file.try_clone()?;
            // Without a thread to spare, the commit does it all.
            self.syncing = thread::Builder::new().spawn(move || sync(&file)).ok();
            self.unsynced_bytes = 0;
        }
        self.file.write(bytes).inspect(|written| self.unsynced_bytes += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Windows may refuse to replace a file that another program is reading, such as `queens status`
/// or a virus scanner.
fn is_open_elsewhere(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

/// Repeats `attempt` while its error is one that may pass, with pauses that add up to four seconds.
fn retry_while(
    may_pass: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    for doublings in 0..12 {
        match attempt() {
            Err(error) if may_pass(&error) => thread::sleep(Duration::from_millis(1 << doublings)),
            outcome => return outcome,
        }
    }
    attempt()
}

/// Waits until the file is on the disk, as far as its file system can tell.
#[cfg(unix)]
fn sync(file: &File) -> io::Result<()> {
    use rustix::io::Errno;
    const CANNOT_SYNC: [Errno; 5] =
        [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOSYS, Errno::NOTTY];
    let cannot_sync = |errno: &Errno| CANNOT_SYNC.contains(errno);
    match file.sync_data() {
        // On a Mac that call is F_FULLFSYNC, which SMB lacks. A plain fsync still sends the data to
        // the server, and tells of a full disk there.
        Err(error) if Errno::from_io_error(&error).as_ref().is_some_and(cannot_sync) => {
            match rustix::fs::fsync(file) {
                Err(errno) if !cannot_sync(&errno) => Err(errno.into()),
                _ => Ok(()),
            }
        }
        synced => synced,
    }
}

#[cfg(not(unix))]
fn sync(file: &File) -> io::Result<()> {
    file.sync_data()
}

fn hidden_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    // `make_in`, because `tempfile_in` would make the file private, and name it in its errors.
    let create = |path: &Path| File::create_new(path);
    Builder::new().prefix(".queens-").suffix(".tmp").make_in(folder, create)
}

/// Makes `folder` if need be, and proves that files can be written there.
pub(crate) fn prepare_folder(folder: &Path) -> Result<()> {
    let probe = fs::create_dir_all(folder).and_then(|()| hidden_file_in(folder));
    probe.map(drop).map_err(Error::io("write in the folder", folder))
}

/// Finds, before the work, a read-only file where a result has to go.
pub(crate) fn check_replaceable(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.permissions().readonly() => Err(Error::io("write", path)(read_only())),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.csv");
        AtomicFile::replace(&path, b"old").unwrap();
        AtomicFile::create(&path).unwrap().write_all(b"half").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_is_replaced_while_it_is_being_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("count.ckpt");
        AtomicFile::replace(&path, b"old").unwrap();
        let _reader = File::open(&path).unwrap();
        AtomicFile::replace(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn only_an_error_that_may_pass_is_retried() {
        let is_busy = |error: &io::Error| error.kind() == ErrorKind::ResourceBusy;
        let busy = Err(ErrorKind::ResourceBusy);
        for last in [Ok(()), Err(ErrorKind::NotFound)] {
            let mut outcomes = [busy, busy, last].into_iter();
            let outcome = retry_while(is_busy, || Ok(outcomes.next().unwrap()?));
            assert_eq!(outcome.map_err(|error| error.kind()), last);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_even_to_a_new_file_but_not_round_a_circle() {
        let folder = tempfile::tempdir().unwrap();
        let [link, circle] = ["link", "circle"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &link).unwrap();
        std::os::unix::fs::symlink("circle", &circle).unwrap();
        for bytes in [b"one", b"two"] {
            AtomicFile::replace(&link, bytes).unwrap();
            assert_eq!(fs::read(folder.path().join("file")).unwrap(), bytes);
        }
        assert!(AtomicFile::replace(&circle, b"").is_err() && circle.is_symlink());
    }
}
