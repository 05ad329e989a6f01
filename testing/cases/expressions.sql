-- Arithmetic and substr, in filters and in projections.

[integer_arithmetic] served
SELECT id, quantity * 3 - tiny, -big, big + id FROM items WHERE quantity + tiny = 12

[remainder_keeps_the_sign] served
SELECT id, tiny % 4 FROM items WHERE tiny % 4 = -3

[decimal_arithmetic] served
SELECT id, amount * (1 - discount), amount + discount FROM items WHERE amount * discount > 9000

[decimal_division_rounds] served
SELECT id, discount / 3 FROM items WHERE discount / 7 > 0.0125

[double_arithmetic] served
SELECT id, ratio * 2 - 1, ratio / 3 FROM items WHERE ratio * quantity > 4500

[decimal_against_integer] served
SELECT id FROM items WHERE amount < quantity

[substr_prefix] served
SELECT id, note FROM items WHERE substr(note, 1, 7) = 'note ab'

[substr_counts_code_points] served
SELECT id, substr(category, 2, 2) FROM items WHERE substr(category, 2, 1) IN ('本', ' ', 't')

[substr_odd_positions] served
SELECT id, substr(word, 0, 2), substr(word, -2, 2), substr(word, -8, 3), substr(word, 2, -2), substr(word, 4999)
FROM extremes WHERE id > 0

-- An operation without a result hands its unit back, and the engine gives its own value or error.

[integer_overflow] handed back arithmetic_overflow, stock fails
SELECT id FROM extremes WHERE whole + 1 > 0

[bigint_overflow] handed back arithmetic_overflow, stock fails
SELECT id FROM extremes WHERE big * 2 > 0

[negating_the_smallest] handed back arithmetic_overflow, stock fails
SELECT id FROM extremes WHERE -big > 0

[division_by_zero] handed back division_by_zero, stock fails
SELECT id FROM items WHERE ratio / tiny > 90

[remainder_by_zero] handed back division_by_zero, stock fails
SELECT id FROM items WHERE quantity % tiny = 1

[double_remainder_by_zero] handed back division_by_zero, stock fails
SELECT id FROM items WHERE ratio % tiny = 1

-- Rows that are rejected first, and their dictionary entries, cause neither an error nor a hand-back.

[overflow_only_in_rejected_rows] served
SELECT id, whole + 1, big * 2 FROM extremes WHERE id BETWEEN 3 AND 9

[zero_divisor_only_in_rejected_rows] served
SELECT id, 100 % tiny FROM items WHERE tiny <> 0 AND quantity = 3

[or_guards_a_division] served
SELECT id FROM items WHERE tiny = 0 OR ratio / tiny > 90
