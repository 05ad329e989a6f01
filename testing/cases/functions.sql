-- Functions. A group key is evaluated by the agent for every row, so its value is part of the answer.

[case_and_coalesce] served, aggregate pushed
SELECT CASE WHEN tiny > 5 THEN category WHEN flag THEN 'flagged' END, if(flag, 1, tiny), coalesce(vacant, quantity % 2, -1),
  count(*)
FROM items GROUP BY 1, 2, 3

[case_guards_a_division] served, aggregate pushed
SELECT sum(CASE WHEN tiny > 0 THEN quantity / tiny ELSE 0 END), max(CASE WHEN tiny > 0 THEN quantity / tiny ELSE 0 END)
FROM items

[branch_that_no_row_takes] served, aggregate pushed
SELECT count(CASE WHEN quantity = 99 THEN 1 / 0 END) FROM items

[shared_value_fails_outside_its_branch] handed back division_by_zero, aggregate pushed, stock fails
SELECT sum(CASE WHEN tiny > 0 THEN share END), max(CASE WHEN tiny < 0 THEN share END)
FROM (SELECT tiny, quantity % tiny AS share FROM items) t

[rounding] served, aggregate pushed
SELECT round(amount, 1), round(amount, -2), round(ratio, 2), round(quantity, -1), count(*) FROM items_gzip GROUP BY 1, 2, 3, 4

[floor_ceil_and_abs] served, aggregate pushed
SELECT floor(amount), ceil(wide), floor(-ratio), ceil(ratio), abs(tiny), abs(amount), count(*)
FROM items_gzip GROUP BY 1, 2, 3, 4, 5, 6

[whole_division_and_decimal_remainder] served, aggregate pushed
SELECT big div quantity, amount % 7.5, count(*) FROM items_gzip GROUP BY 1, 2

[smallest_over_minus_one] handed back arithmetic_overflow, stock fails
SELECT id FROM extremes WHERE id = 2 AND big div (1 - id) < 0

[truncating_casts] served, aggregate pushed
SELECT CAST(amount AS int), CAST(-ratio AS tinyint), CAST(flag AS int), CAST(big AS float), CAST(ratio AS float), count(*)
FROM items_gzip GROUP BY 1, 2, 3, 4, 5

[casts_to_and_from_text] served, aggregate pushed
SELECT CAST(tiny AS string), CAST(flag AS string), CAST(concat('2', substr(CAST(shipped AS string), 2)) AS date), count(*)
FROM items_gzip GROUP BY 1, 2, 3

[plain_numerals] served, aggregate pushed
SELECT CAST(numeral AS int), CAST(numeral AS decimal(5,2)), CAST(numeral AS double), count(*)
FROM phrases WHERE id <= 4 GROUP BY 1, 2, 3

[guarded_cast] served
SELECT id FROM phrases WHERE id <= 5 AND numeral <> 'n/a' AND CAST(numeral AS int) > 5

[cast_of_a_fraction] handed back doubtful_argument, stock fails
SELECT id FROM phrases WHERE id = 6 AND CAST(numeral AS int) = 42

[try_cast_of_odd_numerals] handed back doubtful_argument, aggregate pushed
SELECT try_cast(numeral AS int), try_cast(numeral AS double), count(*) FROM phrases GROUP BY 1, 2

[like] served, aggregate pushed
SELECT id, phrase LIKE 'x!_y' ESCAPE '!', phrase LIKE 'x\_%y', phrase LIKE 'a_b', phrase LIKE '_:\\%' ESCAPE '!',
  phrase LIKE '__\%%', phrase LIKE 'c_\\\\%', count(*)
FROM phrases GROUP BY 1, 2, 3, 4, 5, 6, 7

[like_counts_code_points] served, aggregate pushed
SELECT category, count(*) FROM items WHERE category LIKE '_本_' OR category LIKE '_ p%t' GROUP BY category

[like_lists] served, aggregate pushed
SELECT id, phrase LIKE ANY ('x_y', '_c'), phrase LIKE ALL ('a_%', '%_b'), phrase NOT LIKE ALL ('x_y', '_c'),
  phrase NOT LIKE ANY ('a_%', '%_b'), count(*)
FROM phrases GROUP BY 1, 2, 3, 4, 5

[prefixes_and_suffixes] served, aggregate pushed
SELECT id, startswith(phrase, 'c:\\'), endswith(phrase, 'b'), contains(phrase, '%'), contains(phrase, ''), count(*)
FROM phrases GROUP BY 1, 2, 3, 4, 5

[regular_expression] served, aggregate pushed
SELECT phrase, count(*) FROM phrases WHERE phrase RLIKE 'a(?!b)' GROUP BY phrase

[regular_expression_on_other_text] handed back doubtful_argument
SELECT id FROM extremes WHERE word RLIKE '^.$'

[text_functions] served, aggregate pushed
SELECT id, upper(phrase), lower(phrase), trim(phrase), ltrim(phrase), rtrim(phrase), concat(phrase, '-', numeral),
  replace(phrase, 'a', 'aa'), rpad(phrase, 4), count(*)
FROM phrases GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9

[positions_count_code_points] served, aggregate pushed
SELECT length(category), instr(category, 'e'), instr(category, '語'), count(*) FROM items GROUP BY 1, 2, 3

[case_of_other_text] handed back doubtful_argument, aggregate pushed
SELECT upper(category), count(*) FROM items_gzip GROUP BY 1

[case_of_other_text_in_a_projection] served
SELECT id, upper(category), lower(note) FROM items_gzip WHERE quantity = 3

[splitting] served, aggregate pushed
SELECT id, split_part(phrase, ',', 2), split_part(phrase, '|', 4), split(phrase, '\\|')[0], count(*)
FROM phrases GROUP BY 1, 2, 3, 4

[part_that_does_not_exist] handed back doubtful_argument, stock fails
SELECT id FROM phrases WHERE split(phrase, ',')[1] = 'b'

[date_parts] served, aggregate pushed
SELECT year(shipped), quarter(shipped), month(shipped), day(shipped), dayofyear(shipped), dayofweek(shipped),
  weekday(shipped), count(*)
FROM items GROUP BY 1, 2, 3, 4, 5, 6, 7

[date_arithmetic] served, aggregate pushed
SELECT date_add(shipped, tiny), date_sub(shipped, quantity), add_months(shipped, tiny), datediff(shipped, DATE '1970-01-05'),
  count(*)
FROM items_gzip GROUP BY 1, 2, 3, 4

[date_truncation] served, aggregate pushed
SELECT trunc(shipped, 'week'), trunc(shipped, 'MM'), trunc(shipped, 'quarter'), trunc(shipped, 'year'), count(*)
FROM items GROUP BY 1, 2, 3, 4
