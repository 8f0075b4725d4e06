// It comes before all that TeaVM writes.
#pragma once

#define _GNU_SOURCE

#include "java.h"

#include "arrayclass_gen.h"
#include "core.h"
#include "heaptrace.h"

// An object finds its class by a multiple of 8, which TeaVM forgets for classes of arrays on 32 bits.
typedef union __attribute__((aligned(8))) {
    TeaVM_Class parent;
    TEAVM_OBJECT_CLASS whole;
} java_array_class;

#undef TEAVM_OBJECT_CLASS
#define TEAVM_OBJECT_CLASS java_array_class

// Only TeaVM's own collector needs to hear of these.
#define teavm_gc_writeBarrier(object) ((void)0)
#define teavm_gc_markStarted() ((void)0)
#define teavm_gc_markCompleted() ((void)0)
