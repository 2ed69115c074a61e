{# A total over the model equals a total over another. #}
{% test reconciles(model, total, to, to_total) %}
    with actual as (select coalesce({{ total }}, 0) as amount from {{ model }}),

    expected as (select coalesce({{ to_total }}, 0) as amount from {{ to }})

    select actual.amount as actual_total, expected.amount as expected_total
    from actual
    cross join expected
    where actual.amount != expected.amount
{% endtest %}
