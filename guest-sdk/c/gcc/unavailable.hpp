// Stands for each header of pb_ds and rope. An #error would be followed by dozens more.
#pragma clang diagnostic fatal "-W#warnings"
#warning pb_ds and rope come only with GCC: use std::set, std::unordered_map or a Fenwick tree
