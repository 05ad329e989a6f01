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

[count_distinct] served, aggregate pushed
SELECT count(DISTINCT quantity), sum(amount) FROM items WHERE tiny > 5

[min_and_max_of_strings] served, aggregate pushed
SELECT flag, min(note), max(category) FROM items WHERE quantity < 10 GROUP BY flag

[bounds_of_long_strings_are_whole] served, aggregate pushed
SELECT min(word), max(word) FROM extremes WHERE word > 'c' AND word < 'l'

[bounds_of_strings_over_no_rows] served, aggregate pushed
SELECT min(note), count(*) FROM items WHERE id < 0

[filtered_measures] served, aggregate pushed
SELECT category, count(*) FILTER (WHERE flag), sum(amount) FILTER (WHERE tiny > 3), avg(big) FILTER (WHERE id < 0),
  max(ratio) FILTER (WHERE NOT flag)
FROM items GROUP BY category

[filter_guards_a_division] served, aggregate pushed
SELECT sum(quantity % tiny) FILTER (WHERE tiny <> 0) FROM items

[variance_and_deviation] served, aggregate pushed
SELECT flag, var_samp(ratio), var_pop(quantity), stddev_samp(amount), stddev_pop(vacant) FROM items GROUP BY flag

[covariance_and_correlation] served, aggregate pushed
SELECT covar_pop(ratio, ratio + tiny), covar_samp(id + quantity, id), corr(ratio + quantity, ratio), corr(ratio, vacant)
FROM items

[regression] served, aggregate pushed
SELECT regr_slope(ratio + 3 * quantity, quantity), regr_intercept(ratio + 3 * quantity, quantity),
  regr_r2(ratio + tiny, tiny), regr_count(ratio, tiny), regr_sxx(ratio, tiny), regr_syy(ratio, tiny),
  regr_sxy(ratio + tiny, tiny), regr_avgx(ratio, quantity), regr_avgy(ratio, quantity)
FROM items

[variance_of_one_row] served, aggregate pushed
SELECT var_samp(whole), var_pop(whole) FROM extremes WHERE id = 4

[variance_of_infinities] handed back arithmetic_overflow, aggregate pushed
SELECT var_pop(ratio) FROM extremes

-- Agents keep no third moment, so only the filter is pushed.
[skewness] served
SELECT skewness(quantity * quantity) FROM items WHERE tiny = 2

[common_subexpressions] served, aggregate pushed
SELECT nullif(quantity % 4, 1), sum(nullif(quantity + tiny, 7)), count(*) FROM items
WHERE quantity * 2 + tiny BETWEEN 10 AND 60 GROUP BY 1

[sum_overflows] handed back arithmetic_overflow, aggregate pushed, stock fails
SELECT sum(big) FROM extremes WHERE big > 0
