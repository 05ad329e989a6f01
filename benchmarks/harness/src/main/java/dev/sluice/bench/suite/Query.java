package dev.sluice.bench.suite;

public record Query(String name, String sql) {}
