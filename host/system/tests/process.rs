//! The promises about processes, on whichever system runs the tests.

#[test]
#[cfg(unix)]
fn a_failed_call_is_known_even_as_a_bare_number() {
    use rustix::io::Errno;
    use sutda_system::process::is_system_error;

    assert!(is_system_error(&Errno::NOMEM));
    assert!(is_system_error(&std::io::Error::from(Errno::MFILE)));
    assert!(!is_system_error(&std::fmt::Error));
}
