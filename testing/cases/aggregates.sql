-- Partial aggregates, global and grouped.

[count_rows] served, aggregate pushed
SELECT count(*) FROM items

[count_skips_nulls] served, aggregate pushed
SELECT count(*), count(quantity), count(category), count(vacant) FROM items WHERE id >= 100

[global_integers] served, aggregate pushed
SELECT sum(tiny), sum(small), sum(quantity), sum(big), min(big), max(big), avg(quantity) FROM items

[global_decimals] served, aggregate pushed
SELECT sum(amount), sum(discount), sum(wide), min(amount), max(wide), avg(amount), avg(discount) FROM items

[global_doubles] served, aggregate pushed
SELECT sum(ratio), avg(ratio), min(ratio), max(ratio) FROM items WHERE flag

[dates_and_booleans] served, aggregate pushed
SELECT min(shipped), max(shipped), min(flag), max(flag) FROM items WHERE quantity = 4

[global_over_no_rows] served, aggregate pushed
SELECT count(*), sum(quantity), sum(amount), avg(ratio), min(shipped) FROM items WHERE quantity + tiny > 1000

[grouped_over_no_rows] served, aggregate pushed
SELECT category, count(*) FROM items WHERE id < 0 GROUP BY category

[only_nulls] served, aggregate pushed
SELECT flag, sum(vacant), avg(vacant), max(vacant), count(vacant) FROM items GROUP BY flag

[grouped_like_a_pricing_summary] served, aggregate pushed, ordered
SELECT category, flag, sum(amount), sum(amount * (1 - discount)), sum(amount * (1 - discount) * (1 + discount)),
  avg(amount), avg(discount), count(*)
FROM items WHERE shipped <= DATE '1970-02-20' GROUP BY category, flag ORDER BY category, flag

[grouped_by_date_and_decimal] served, aggregate pushed
SELECT shipped, discount, count(*), max(ratio) FROM items GROUP BY shipped, discount

[grouped_by_expression] served, aggregate pushed
SELECT substr(note, 6, 1), quantity % 3, sum(big) FROM items GROUP BY substr(note, 6, 1), quantity % 3

[grouped_by_distinct_keys] served, aggregate pushed
SELECT id, sum(quantity) FROM items GROUP BY id

[having] served, aggregate pushed
SELECT quantity, avg(ratio) FROM items GROUP BY quantity HAVING count(*) > 215

[distinct_values] served
SELECT DISTINCT category, flag FROM items WHERE quantity > 10

[count_distinct] served
SELECT count(DISTINCT quantity), sum(amount) FROM items WHERE tiny > 5

-- Spark sorts for these, so only the filter is pushed.
[min_and_max_of_strings] served
SELECT flag, min(note), max(category) FROM items WHERE quantity < 10 GROUP BY flag

[sum_overflows] handed back arithmetic_overflow, aggregate pushed, stock fails
SELECT sum(big) FROM extremes WHERE big > 0
