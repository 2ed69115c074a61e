{# Creates a one-column table over the HDFS directory in the variable `landing`. If that is unset, the table is kept. #}
{% macro register_landing() %}
    {% if execute and var('landing', none) %}
        {% set table = source('landing', 'lines') %}
        {% do run_query('create schema if not exists ' ~ table.without_identifier()) %}
        {% do run_query('drop table if exists ' ~ table) %}
        create table {{ table }} (response varchar)
        with (format = 'TEXTFILE', external_location = '{{ var("landing") | replace("'", "''") }}')
    {% endif %}
{% endmacro %}
