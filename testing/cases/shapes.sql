-- Casts, and plans whose scan returns something other than a list of stored columns.

[casts_between_numbers] served
SELECT id FROM items
WHERE CAST(amount AS decimal(14,1)) > 100.5 AND CAST(quantity AS tinyint) < 9 AND CAST(wide AS double) > ratio

[narrowing_cast_overflows] handed back arithmetic_overflow, stock fails
SELECT id FROM extremes WHERE CAST(big AS int) > 0

[no_column_is_returned] served
SELECT count(*) FROM (SELECT id FROM items WHERE quantity = 3 LIMIT 20) t

[only_constants_are_returned] served
SELECT 1, 'one', CAST(NULL AS int) FROM items WHERE quantity = 3 AND tiny = 3

[a_column_is_returned_twice] served
SELECT id, id AS again, quantity > 25, substr(note, 1, 6) FROM items WHERE tiny = 3

[only_partition_columns_are_read] served, aggregate pushed
SELECT pt_d, max(region), count(*) FROM events GROUP BY pt_d

[measures_share_an_argument] served, aggregate pushed
SELECT flag, count(amount), sum(amount), avg(amount), count(1), count(*), count(CAST(NULL AS int)) FROM items GROUP BY flag
