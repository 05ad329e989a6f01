-- Values at the edges of their types.

[extremes_come_back_unchanged] served
SELECT id, tiny, small, whole, big, ratio, money, shipped, word FROM extremes WHERE id > 0

[extreme_literals] served
SELECT id FROM extremes WHERE big = 9223372036854775807 OR whole <= -2147483648 OR money > 9999999999999999.98

[extreme_bounds] served, aggregate pushed
SELECT min(tiny), max(small), min(whole), min(big), max(big), min(money), max(shipped), min(ratio), max(ratio)
FROM extremes

-- Parquet's statistics leave NaN out, so they must not prune these.

[nan_above_the_maximum] served
SELECT id, ratio FROM extremes WHERE ratio > 1.0E308

[nan_is_not_equal] served
SELECT id FROM extremes WHERE ratio <> 4

[negative_zero_equals_zero] served
SELECT id, ratio FROM extremes WHERE ratio = 0

[grouping_nans_and_zeros] served, aggregate pushed
SELECT ratio, count(*) FROM extremes GROUP BY ratio

[strings_order_as_unsigned_bytes] served
SELECT id, word FROM extremes WHERE word > 'z'

[trailing_space_matters] served
SELECT id FROM extremes WHERE word = 'q'

[invalid_utf8_keeps_its_bytes] served
SELECT id, hex(word) FROM broken_text WHERE word > 'b'

[invalid_utf8_groups_by_bytes] served, aggregate pushed
SELECT hex(word), count(*) FROM broken_text GROUP BY word

[substr_of_invalid_utf8] handed back invalid_utf8
SELECT id FROM broken_text WHERE substr(word, 2, 2) = 'bc'

[decimal_beyond_64_bits] handed back wide_decimal
SELECT id, huge FROM extremes WHERE id < 4

[wide_decimal_only_in_rejected_rows] served
SELECT id, huge FROM extremes WHERE id > 2

[early_dates] handed back calendar_rebase
SELECT id, shipped FROM early_dates WHERE id >= 1

[early_dates_in_a_pruned_row_group] served
SELECT id, shipped FROM early_dates WHERE id < 3

-- A scan that returns a type which the protocol lacks stays with the engine.

[float_column] not pushed unsupported_type
SELECT id, single FROM items WHERE quantity = 1

[timestamp_column] not pushed unsupported_type
SELECT id, created FROM items WHERE quantity = 1

[binary_column] not pushed unsupported_type
SELECT id, payload FROM items WHERE quantity = 1

[array_column] not pushed unsupported_type
SELECT id, tags FROM items WHERE quantity = 1
