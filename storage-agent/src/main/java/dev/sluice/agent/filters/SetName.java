package dev.sluice.agent.filters;

import com.google.protobuf.ByteString;

/** The scope is the caller's secret, so that nobody can tell whether another has stored a set. */
record SetName(long scope, ByteString digest) {}
