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

[the_first_of_two_zeros_is_their_bound] served, aggregate pushed
SELECT min(ratio), max(ratio) FROM extremes WHERE ratio = 0

[grouping_nans_and_zeros] served, aggregate pushed
SELECT ratio, count(*) FROM extremes GROUP BY ratio

[strings_order_as_unsigned_bytes] served
SELECT id, word FROM extremes WHERE word > 'z'

[equality_beyond_truncated_bounds] served
SELECT id FROM extremes WHERE word = repeat('k', 5000)

[trailing_space_matters] served
SELECT id FROM extremes WHERE word = 'q'

[invalid_utf8_keeps_its_bytes] served
SELECT id, hex(word) FROM broken_text WHERE word > 'b'

[invalid_utf8_groups_by_bytes] served, aggregate pushed
SELECT hex(word), count(*) FROM broken_text GROUP BY word

[substr_of_invalid_utf8] handed back invalid_utf8
SELECT id FROM broken_text WHERE substr(word, 2, 2) = 'bc'

[decimal_beyond_64_bits] served
SELECT id, huge FROM extremes WHERE id < 4

[decimal_sum_overflows] handed back arithmetic_overflow, aggregate pushed, stock fails
SELECT sum(huge) FROM extremes WHERE huge > 0

[rounding_a_decimal_beyond_64_bits] served
SELECT id, floor(money * money), ceil(money * -money), round(money * money, 3), round(money * money, -2)
FROM extremes WHERE floor(huge) > 0

[decimals_of_many_digits_as_doubles] served, aggregate pushed
SELECT CAST(money AS double), count(*) FROM extremes WHERE CAST(money AS double) = 1.0E16 OR id > 2 GROUP BY 1

[rounding_doubles_just_beside_a_half] served, aggregate pushed
SELECT round(1.005D * whole, 2), round(1.0049999999999997D * whole, 2), count(*) FROM extremes WHERE whole IN (1, -1)
GROUP BY 1, 2

[wide_decimal_only_in_rejected_rows] served
SELECT id, huge FROM extremes WHERE id > 2

[early_dates] served
SELECT id, shipped FROM early_dates WHERE id >= 1

[early_dates_as_keys_and_bounds] served, aggregate pushed
SELECT year(shipped), min(shipped), count(*) FROM early_dates WHERE shipped < DATE '1582-10-15' GROUP BY 1

[float_column] served
SELECT id, single FROM items WHERE single > 1.25 AND quantity < 9

[float_measures] served, aggregate pushed
SELECT single, sum(single), avg(single), max(single * single) FROM items GROUP BY single

[timestamp_column] served
SELECT id, created FROM items WHERE created > TIMESTAMP '2020-07-12 12:00:00.0003' AND quantity < 9

[binary_column] served
SELECT id, payload FROM items WHERE payload >= X'FE'

[binary_keys_and_bounds] served, aggregate pushed
SELECT payload, max(payload), count(*) FROM items GROUP BY payload

[char_is_padded] served
SELECT id, initials, length(initials) FROM people WHERE initials = 'm' OR initials > 'mb'

[char_below_the_space] served
SELECT id FROM people WHERE initials = 'm\t' OR initials LIKE 'mb'

[char_keys] served, aggregate pushed
SELECT initials, count(*) FROM people GROUP BY initials

[varchar_is_not_padded] served
SELECT id, nickname FROM people WHERE nickname = 'q'

[struct_fields] served
SELECT id, home.city, home.flat.rent FROM people WHERE home.flat.storey > 2

[field_of_a_null_struct] served
SELECT id FROM people WHERE home.flat.storey IS NULL

[struct_fields_in_an_aggregate] served, aggregate pushed
SELECT home.city, sum(home.flat.rent), count(home.flat.storey) FROM people GROUP BY home.city

[struct_fields_in_a_residual_filter] served
SELECT id, home.flat.storey + 1 FROM people WHERE home.flat.rent > 99 AND reverse(home.city) = '1-ytic'

[struct_test_that_a_field_implies] served, aggregate pushed
SELECT count(*) FROM people WHERE home IS NOT NULL AND home.flat IS NOT NULL AND home.flat.storey = 1

-- A scan that returns a type which the protocol lacks stays with the engine.

[whole_struct] not pushed unsupported_type
SELECT id, home FROM people WHERE id < 9

[test_of_a_whole_struct] not pushed unsupported_type
SELECT id FROM people WHERE home.flat IS NULL AND id < 99

[array_column] not pushed unsupported_type
SELECT id, tags FROM items WHERE quantity = 1

-- Spark rounds a negated decimal to 34 digits, so that conjunct stays with it.
[negating_a_decimal_of_36_digits] served
SELECT id FROM extremes WHERE id < 5 AND -(money * money) + money * money <> 0

[sum_of_negated_decimals_of_38_digits] served
SELECT id, min(-huge), max(abs(huge)) FROM extremes WHERE id > 2 GROUP BY id
