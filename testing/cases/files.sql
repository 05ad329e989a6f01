-- Encodings, codecs, partitions, and files that differ from their table.

[every_type_on_dictionary_pages] served
SELECT id, flag, tiny, small, quantity, big, discount, amount, wide, ratio, shipped, category, note, code, vacant
FROM items WHERE quantity < 25

[every_type_on_plain_pages] served
SELECT id, flag, tiny, small, quantity, big, discount, amount, wide, ratio, shipped, category, note, code, vacant
FROM items_plain WHERE quantity < 25 AND category <> 'air'

[grouped_on_plain_pages] served, aggregate pushed
SELECT category, tiny, count(*), sum(wide) FROM items_plain GROUP BY category, tiny

[filter_on_a_chunk_that_leaves_its_dictionary] served
SELECT id, code FROM items WHERE code = 'code-3' OR code = 'code-of-item-number-2950'

[grouped_on_a_chunk_that_leaves_its_dictionary] served, aggregate pushed
SELECT code, count(*) FROM items GROUP BY code

[gzip] served
SELECT id, note, amount FROM items_gzip WHERE category = 'truck'

[zstd_v2_pages] served
SELECT flag, quantity, ratio, category FROM items_v2 WHERE tiny > 5

[zstd_v2_pages_grouped] served, aggregate pushed
SELECT category, flag, sum(discount), avg(ratio) FROM items_v2 WHERE tiny IS NOT NULL GROUP BY category, flag

[delta_encodings] served
SELECT id, note FROM items_v2 WHERE tiny = 5

[missing_and_recased_columns] served
SELECT id, score, label FROM evolved WHERE score = 7

[missing_column_is_null] served
SELECT id FROM evolved WHERE label IS NULL

[grouped_by_a_missing_column] served, aggregate pushed
SELECT label, count(*), count(label), sum(score) FROM evolved GROUP BY label

[log_table] served
SELECT id, download_time, bytes, pt_d FROM events
WHERE pt_d = '20200709' AND optype = '11' AND substr(download_time, 1, 8) = '20200709'

[null_partitions] served
SELECT id, pt_d, region FROM events WHERE (pt_d IS NULL OR region IS NULL) AND bytes < 5000

[grouped_by_partition] served, aggregate pushed
SELECT pt_d, region, count(*), sum(bytes), sum(region) FROM events GROUP BY pt_d, region

[partition_value_against_a_column] served
SELECT id, pt_d FROM events WHERE substr(download_time, 1, 8) = pt_d AND (region = 1 OR bytes < 100)

[join_on_the_partition_column] served
SELECT e.optype, count(*), sum(e.bytes) FROM events e JOIN calendar c ON e.pt_d = c.pt_d
WHERE c.weekday = 'Thursday' AND e.bytes > 50000 GROUP BY e.optype

[scalar_subquery_in_a_filter] served
SELECT id FROM items WHERE quantity = 50 AND amount > (SELECT avg(amount) FROM items_gzip)

[two_scans_of_one_table] served, aggregate pushed
SELECT flag, count(*) FROM items WHERE quantity = 1 GROUP BY flag
UNION ALL
SELECT flag, count(*) FROM items WHERE quantity = 2 GROUP BY flag

[nothing_to_discard] not pushed nothing_to_discard
SELECT id, quantity FROM items_gzip
