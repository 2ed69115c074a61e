-- The start of a row's time where a column of its own has the date.
concat(regexp_replace(${date}, '[T ]00:00:00\\z', ''), ' ')
