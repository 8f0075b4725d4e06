//! The promises about files, on whichever system runs the tests.

use std::fs::{self, File};

use sutda_system::files::{self, Lock, Readers};

#[test]
fn a_lock_keeps_off_other_locks_but_no_reader() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    fs::write(&path, "line").unwrap();
    let open = || File::options().read(true).append(true).open(&path).unwrap();
    for (kind, admits_shared) in [(Lock::Exclusive, false), (Lock::Shared, true)] {
        let holder = open();
        assert!(files::try_lock(&holder, kind));
        assert!(!files::try_lock(&open(), Lock::Exclusive));
        assert_eq!(files::try_lock(&open(), Lock::Shared), admits_shared);
        assert_eq!(fs::read_to_string(&path).unwrap(), "line");
    }
}

#[test]
fn a_replaced_file_is_another_file_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/file");
    files::replace(&path, b"one", Readers::Usual).unwrap();
    let first = files::identity(&path).unwrap();
    files::touch(&path).and_then(|()| files::sync(&path)).unwrap();
    assert_eq!(files::identity(&path).unwrap(), first);

    files::replace(&path, b"two", Readers::Usual).unwrap();
    assert_ne!(files::identity(&path).unwrap(), first);
    assert_eq!(fs::read(&path).unwrap(), b"two");

    files::replace(&folder.path().join("new"), b"over a folder", Readers::Usual).unwrap_err();
    for place in [folder.path(), &folder.path().join("new")] {
        assert_eq!(fs::read_dir(place).unwrap().count(), 1);
    }
}

#[test]
#[cfg(unix)]
fn what_is_private_is_closed_to_others() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("public"), "text").unwrap();
    fs::set_permissions(path("public"), fs::Permissions::from_mode(0o444)).unwrap();
    files::create_private_folder(&path("a/b")).unwrap();
    files::create_private_file(&path("empty")).unwrap();
    files::copy_privately(&path("public"), &path("copy")).unwrap();
    files::replace(&path("token"), b"7", Readers::Owner).unwrap();
    let mode = |name| path(name).metadata().unwrap().permissions().mode() & 0o777;
    let modes = ["a", "a/b", "empty", "copy", "token"].map(mode);
    assert_eq!(modes, [0o700, 0o700, 0o600, 0o600, 0o600]);
}
