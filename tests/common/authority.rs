//! A private certificate authority of a test's own, made with openssl.

use std::path::PathBuf;
use std::process::Command;

use super::{Ran, Workdir, skip};

pub struct Authority(Workdir);

pub struct Certificate {
    pub pem: String,
    pub key: String,
}

impl Authority {
    /// `None`, noted as a skip, if openssl is not installed.
    pub fn new(name: &str) -> Option<Authority> {
        if Command::new("openssl").arg("version").output().is_err() {
            skip("TLS to PostgreSQL: sudo apt-get install openssl");
            return None;
        }
        let authority = Authority(Workdir::new());
        authority.make(&format!(
            "-subj /CN={name} -addext basicConstraints=critical,CA:TRUE -keyout ca.key -out ca.pem"
        ));
        Some(authority)
    }

    /// Its own certificate, for a client to trust.
    pub fn file(&self) -> PathBuf {
        self.0.path("ca.pem")
    }

    /// `host` is `IP:ADDRESS` or `DNS:NAME`.
    pub fn certify(&self, host: &str) -> Certificate {
        self.make(&format!(
            "-subj /CN=server -addext subjectAltName={host} -CA ca.pem -CAkey ca.key \
             -keyout server.key -out server.pem"
        ));
        Certificate { pem: self.0.read("server.pem"), key: self.0.read("server.key") }
    }

    fn make(&self, flags: &str) {
        // The machine's own configuration would make every certificate an authority.
        let request = "req -x509 -config /dev/null -days 2 -nodes \
                       -newkey ec -pkeyopt ec_paramgen_curve:P-256";
        let arguments = request.split_whitespace().chain(flags.split_whitespace());
        Ran::of(self.0.program("openssl").args(arguments)).ok();
    }
}
