// Package glue is the host as the SDK sees it: the real one in WebAssembly, and a stand-in in a
// unit test.
package glue

// HasBot is set by a game's Play.
var HasBot bool
