-- Comparisons and three-valued logic. SqlCases describes the format, and SharedTable the tables.

[integer_equal] served
SELECT id, quantity FROM items WHERE quantity = 17

[integer_not_equal] served
SELECT id FROM items WHERE tiny <> 0 AND small > 12000

[literal_on_the_left] served
SELECT id, big FROM items WHERE 500000000000 <= big

[decimal_between] served
SELECT id, amount, discount FROM items WHERE discount BETWEEN 0.05 AND 0.07 AND amount < 100.5

[decimal_stored_in_bytes] served
SELECT id, wide FROM items WHERE wide < -3000000.5

[double_range] served
SELECT id, ratio FROM items WHERE ratio > 10.5 AND ratio <= 12

[date_around_the_epoch] served
SELECT id, shipped FROM items WHERE shipped >= DATE '1969-12-31' AND shipped < DATE '1970-01-02'

[boolean_column] served
SELECT id, flag FROM items WHERE NOT flag AND quantity < 5

[string_equal_multibyte] served
SELECT id, category FROM items WHERE category = '日本語'

[empty_string_is_not_null] served
SELECT id, category FROM items WHERE category = ''

[string_range_on_plain_pages] served
SELECT id, note FROM items WHERE note >= 'note f8'

[column_against_column] served
SELECT id FROM items WHERE tiny > quantity

[or_with_nulls] served
SELECT id FROM items WHERE quantity = 1 OR category = 'rail' OR (flag AND tiny = 3)

[not_over_unknown] served
SELECT id, quantity, flag FROM items WHERE NOT (quantity > 3 AND (flag OR tiny < 9))

[in_integers] served
SELECT id FROM items WHERE quantity IN (1, 7, 49, 1000)

[in_long_list] served
SELECT id, note FROM items WHERE id IN (0, 1, 199, 200, 999, 1000, 1001, 2500, 4999, 7777, 9000, 11999, 12000)

[in_strings] served
SELECT id, category FROM items WHERE category IN ('mail', 'Straße', '😀 post')

[not_in_drops_nulls] served
SELECT id, tiny FROM items WHERE tiny NOT IN (-3, -2, -1, 0, 1, 2, 3)

[not_in_with_a_null_member] served
SELECT id FROM items WHERE quantity NOT IN (1, NULL) OR id = 5

[not_in_a_subquery_with_a_null] served
SELECT id FROM items_gzip WHERE quantity = 3 AND tiny NOT IN (SELECT tiny FROM extremes WHERE id > 2)

[null_safe_inequality_on_a_column_of_nulls] served
SELECT id FROM items WHERE NOT (vacant <=> 1) AND quantity = 2

[null_safe_equality] served
SELECT id FROM items WHERE NOT (tiny <=> 1) AND (quantity <=> vacant OR category <=> 'air') AND id < 3000

[is_null] served
SELECT id, category FROM items WHERE category IS NULL

[is_null_on_a_column_of_nulls] served
SELECT id, vacant FROM items WHERE vacant IS NULL AND ratio IS NOT NULL AND quantity = 2

-- Statistics rule out most or all row groups.

[pruned_to_one_row_group] served
SELECT id, note, amount FROM items WHERE id >= 5990 AND id < 6000

[pruned_entirely] served
SELECT id, note FROM items WHERE id > 1000000

[pruned_by_null_count] served
SELECT id FROM items WHERE vacant = 1

-- A conjunct that cannot be pushed stays in the engine and does not block its neighbours.

[unpushable_beside_a_pushable_conjunct] served
SELECT id, note FROM items WHERE reverse(note) LIKE '%a_b%' AND quantity < 20

[unpushable_disjunct_keeps_its_whole_conjunct] served
SELECT id FROM items WHERE (quantity = 1 OR reverse(category) = 'lair') AND tiny > 0

[residual_filter_below_an_aggregate] served
SELECT category, count(*), sum(amount) FROM items WHERE reverse(note) > 'a' AND quantity > 40 GROUP BY category

-- Which rows an unordered LIMIT returns may differ, so these show only what cannot.

[limit] served
SELECT category FROM items WHERE category = 'ship' LIMIT 7

[limit_above_the_matches] served
SELECT id FROM items WHERE quantity = 9 AND tiny = 9 LIMIT 5000

[limit_above_a_residual_filter] served
SELECT quantity FROM items WHERE quantity = 9 AND reverse(category) = 'ria' LIMIT 10

[top_rows] served, ordered
SELECT id, amount FROM items WHERE quantity > 45 AND amount IS NOT NULL ORDER BY amount DESC, id LIMIT 10

[top_rows_with_nulls_first] served, ordered
SELECT id, category FROM items ORDER BY category DESC NULLS FIRST, id DESC LIMIT 25

[top_rows_by_an_expression] served, ordered
SELECT id, quantity * tiny FROM items ORDER BY ratio * quantity NULLS LAST, id LIMIT 15

[top_rows_order_nans_and_zeros] served, ordered
SELECT id, ratio FROM extremes ORDER BY ratio DESC, id LIMIT 7

[top_rows_above_a_residual_filter] served, ordered
SELECT id FROM items WHERE quantity > 5 AND reverse(category) = 'ria' ORDER BY big, id LIMIT 10

[top_rows_keep_the_error_of_another_row] handed back division_by_zero, ordered, stock fails
SELECT id, quantity % tiny AS rest FROM items ORDER BY rest DESC, id LIMIT 3
