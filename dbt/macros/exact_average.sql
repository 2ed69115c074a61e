{# The mean of integers, rounded half up to two decimals. Integer arithmetic rounds once, and exactly. #}
{% macro exact_average(column) -%}
    cast(
        cast((200 * sum({{ column }}) + count({{ column }})) / nullif(2 * count({{ column }}), 0) as decimal(16, 0)) * 0.01
        as decimal(18, 2)
    )
{%- endmacro %}
