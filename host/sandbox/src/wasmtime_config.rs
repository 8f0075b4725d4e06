//! How wasmtime is set up: deterministic, metered, and quick to make instances.

use std::num::NonZeroUsize;
use std::thread;

use serde::{Deserialize, Serialize};
use wasmtime::{Collector, Config, Enabled, Engine, OperatorCost, PoolingAllocationConfig};

use crate::prices::Prices;
use crate::seat::{MAX_FRAMES, TICK};

/// The exact version that is linked in.
pub const WASMTIME_VERSION: &str = env!("WASMTIME_VERSION");

/// Native stack for a bot's calls. It holds more JavaScript calls than QuickJS's own guard allows.
const WASM_STACK_BYTES: usize = 32 << 20;

/// The stack of any thread that runs bots. On a smaller one, deep recursion aborts the process.
pub const GAME_STACK_BYTES: usize = 2 * WASM_STACK_BYTES;

/// Resetting this much of an instance's memory by hand beats asking the kernel to, and covers the
/// heap of most scripts.
const KEEP_RESIDENT_BYTES: usize = 4 << 20;
const POOLED_TABLES: u32 = 4;
/// A bot with a larger table, one that can grow, or a collected heap runs outside the pool. So the
/// pool never decides a result, and serves games of any memory limit.
const POOLED_TABLE_ELEMENTS: usize = 250_000;
const POOLED_CORE_INSTANCES: u32 = 32;

/// Room for a memory to grow into under [`Layout::Compact`], before it has to be moved.
const COMPACT_GROWTH_BYTES: u64 = 8 << 20;
const COMPACT_GUARD_BYTES: u64 = 64 << 10;

/// How a bot's memory is laid out. Code is compiled for one of these, and fuel is the same in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Layout {
    /// A memory starts as a mapping of an open file, in 4 GiB of address space. It is the fastest.
    /// On Windows wasmtime copies all the same.
    Mapped,
    /// A memory is filled by copying, so the bot holds no file open.
    Copied,
    /// As `Copied`, with little more address space than the memory holds, so each access is checked.
    Compact,
}

/// What code is compiled for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Target {
    pub layout: Layout,
    /// See [`Prices::slow_instruction`]. It is the one price that is compiled into the code.
    pub slow_instruction: u8,
}

impl Target {
    pub fn config(self) -> Config {
        let mut config = config(self.slow_instruction);
        config.memory_init_cow(self.layout == Layout::Mapped);
        if self.layout == Layout::Compact {
            config
                .memory_reservation(0)
                .memory_reservation_for_growth(COMPACT_GROWTH_BYTES)
                .memory_guard_size(COMPACT_GUARD_BYTES)
                .gc_heap_reservation(0)
                .gc_heap_reservation_for_growth(COMPACT_GROWTH_BYTES)
                .gc_heap_guard_size(COMPACT_GUARD_BYTES);
        }
        config
    }
}

/// Starts a thread on which bots may run.
pub fn game_thread() -> thread::Builder {
    thread::Builder::new().name("game".to_owned()).stack_size(GAME_STACK_BYTES)
}

fn config(slow: u8) -> Config {
    let mut costs = OperatorCost {
        MemoryGrow: slow,
        TableGrow: slow,
        RefFunc: slow,
        ElemDrop: slow,
        DataDrop: slow,
        Throw: slow,
        ThrowRef: slow,
        // wasmtime collects garbage for no fuel. These pay for the usual case, and the watchdog bounds the rest.
        StructNew: slow,
        StructNewDefault: slow,
        ArrayNew: slow,
        ArrayNewDefault: slow,
        ArrayNewFixed: slow,
        ArrayNewData: slow,
        ArrayNewElem: slow,
        ..OperatorCost::new()
    };
    // The memory limit bounds this work, and a huge request should fail as `memory`, not as `fuel`.
    costs.variable.table_grow_per_element = 0;
    let mut config = Config::new();
    config
        .consume_fuel(true)
        .operator_cost(costs)
        .epoch_interruption(true)
        .cranelift_nan_canonicalization(true)
        .wasm_relaxed_simd(false)
        .wasm_memory64(false)
        .concurrency_support(false)
        // The collector decides when a heap is full, so it must not follow wasmtime's default.
        .collector(Collector::Copying)
        // Only a core dump shows a bot's stack pointer.
        .coredump_on_trap(true)
        .max_wasm_stack(WASM_STACK_BYTES)
        .async_stack_size(GAME_STACK_BYTES)
        // Otherwise an environment variable would decide what is compiled and reported.
        .wasm_backtrace_details(wasmtime::WasmBacktraceDetails::Disable)
        .wasm_backtrace_max_frames(NonZeroUsize::new(MAX_FRAMES));
    config
}

/// The settings that games are played under, for `seats` instances at once. The benchmark gives
/// them to its bare loop.
pub fn pooled_config(seats: usize, prices: &Prices) -> Config {
    let seats = u32::try_from(seats).unwrap_or(u32::MAX);
    let mut pool = PoolingAllocationConfig::new();
    // No bot may take more than its seat's share of the pool.
    pool.total_component_instances(seats)
        .max_memories_per_component(1)
        .total_memories(seats)
        .max_tables_per_component(POOLED_TABLES)
        .max_tables_per_module(POOLED_TABLES)
        .total_tables(seats.saturating_mul(POOLED_TABLES))
        .table_elements(POOLED_TABLE_ELEMENTS)
        .max_core_instances_per_component(POOLED_CORE_INSTANCES)
        .total_core_instances(seats.saturating_mul(POOLED_CORE_INSTANCES))
        .linear_memory_keep_resident(KEEP_RESIDENT_BYTES)
        .table_keep_resident(KEEP_RESIDENT_BYTES)
        .pagemap_scan(Enabled::Auto);
    let mut config = config(prices.slow_instruction);
    config.allocation_strategy(pool);
    config
}

/// A wasmtime engine whose epoch ticks for as long as it is in use.
pub(crate) fn ticking_engine(config: &Config) -> wasmtime::Result<Engine> {
    let engine = Engine::new(config)?;
    let weak = engine.weak();
    thread::Builder::new().name("watchdog".to_owned()).spawn(move || {
        while weak.upgrade().map(|engine| engine.increment_epoch()).is_some() {
            thread::sleep(TICK);
        }
    })?;
    Ok(engine)
}
