//! The command that installs each tool on this system.

use sutda_system::shell::PerSystem;

const IS_ARM: bool = cfg!(target_arch = "aarch64");

const RUSTUP: &str =
    "curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --target wasm32-wasip2";
pub const CARGO: &str =
    PerSystem { linux: RUSTUP, macos: RUSTUP, windows: "winget install Rustlang.Rustup" }.here();

pub const RUST_TARGET: &str = "rustup target add wasm32-wasip2";

/// Release 25 of the WASI SDK has clang 19, as Debian does.
pub const CLANG: &str = PerSystem {
    linux: "sudo apt-get install clang-19 lld-19 wasi-libc libclang-rt-19-dev-wasm32 \
            libc++-19-dev-wasm32 libc++abi-19-dev-wasm32",
    macos: "mkdir -p ~/wasi-sdk && curl -fsSL https://github.com/WebAssembly/wasi-sdk/releases/download/\
            wasi-sdk-25/wasi-sdk-25.0-$(uname -m)-macos.tar.gz | tar -xzC ~/wasi-sdk --strip-components 1",
    windows: "mkdir -Force $HOME\\wasi-sdk; curl.exe -fsSLo $HOME\\wasi-sdk.tgz https://github.com/WebAssembly/\
              wasi-sdk/releases/download/wasi-sdk-25/wasi-sdk-25.0-x86_64-windows.tar.gz; \
              tar -xzf $HOME\\wasi-sdk.tgz -C $HOME\\wasi-sdk --strip-components 1",
}
.here();

pub const GO: &str = PerSystem {
    // Debian's is too old, and unpacking over an older release leaves a broken one.
    linux: if IS_ARM {
        "sudo rm -rf /usr/local/go && curl -fsSL https://go.dev/dl/go1.26.8.linux-arm64.tar.gz | sudo tar -xzC /usr/local"
    } else {
        "sudo rm -rf /usr/local/go && curl -fsSL https://go.dev/dl/go1.26.8.linux-amd64.tar.gz | sudo tar -xzC /usr/local"
    },
    macos: "brew install go",
    windows: "winget install GoLang.Go",
}
.here();

const DEBIAN_JAVA: &str = "sudo apt-get install default-jdk-headless maven";
pub const JDK: &str = PerSystem {
    linux: DEBIAN_JAVA,
    macos: "brew install --cask temurin@21",
    windows: "winget install EclipseAdoptium.Temurin.21.JDK",
}
.here();

/// WinGet does not have it.
pub const MAVEN: &str = PerSystem {
    linux: DEBIAN_JAVA,
    macos: "brew install maven",
    windows: "scoop install maven  # Scoop is at https://scoop.sh",
}
.here();

pub const BUBBLEWRAP: &str = "sudo apt-get install bubblewrap";
