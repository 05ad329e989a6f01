-- Joins whose small side can filter the scan of the large one, and joins where it must not.

[inner_join_on_a_number] served
SELECT i.id, i.amount, p.word FROM items i JOIN extremes p ON i.quantity = p.id WHERE p.id < 5

[semi_join_on_text] served
SELECT id FROM items WHERE code IN (SELECT code FROM items_gzip WHERE quantity = 7)

[join_on_a_date_and_a_decimal] served
SELECT i.id, g.id FROM items i JOIN items_gzip g ON i.shipped = g.shipped AND i.discount = g.discount WHERE g.id < 9

[join_keys_at_the_ends_of_their_range] served
SELECT a.id, b.id FROM extremes a JOIN extremes b ON a.big = b.big AND a.small = b.small WHERE b.id <> 3

[null_safe_join_keeps_nulls] served
SELECT i.id FROM items i JOIN (SELECT DISTINCT vacant AS absent FROM items_gzip WHERE id < 9) v
ON i.quantity IS NOT DISTINCT FROM v.absent

[join_on_nan_and_signed_zeros] served
SELECT a.id, b.id FROM extremes a JOIN extremes b ON a.ratio = b.ratio WHERE b.id <> 3

[outer_join_keeps_unmatched_rows] served
SELECT i.id, p.word FROM items i LEFT JOIN (SELECT * FROM extremes WHERE id < 5) p ON i.quantity = p.id WHERE i.tiny = 3

[anti_join_keeps_unmatched_rows] served
SELECT id FROM items i WHERE tiny = 3 AND NOT EXISTS (SELECT 1 FROM extremes p WHERE p.id < 5 AND p.id = i.quantity)

[not_in_sees_a_null_key] served
SELECT count(*) FROM extremes WHERE id NOT IN (SELECT quantity FROM items WHERE tiny = 3 AND quantity IS NULL)

[join_above_groups] served
SELECT g.quantity, g.total FROM (SELECT quantity, sum(amount) AS total FROM items GROUP BY quantity) g
JOIN extremes p ON g.quantity = p.id WHERE p.id < 5
