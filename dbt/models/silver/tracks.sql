{% set columns = [
    'snapshot_day', 'genre', 'position', 'track_id', 'track_name', 'artist_ids', 'artist_names', 'album_name',
    'album_type', 'release_date', 'popularity', 'duration_ms', 'explicit', 'url', 'image_url'
] | join(', ') %}

with listed as (

    select {{ columns }} from {{ ref('entries') }}
    where kind = 'track'

),

newest as (

    select genre, max(snapshot_day) as newest_day from listed
    group by genre

),

ranked as (

    select
        {{ columns }},
        -- Two markets can list a track at the same position, so the remaining columns break ties.
        row_number() over (
            partition by snapshot_day, genre, track_id
            order by
                position,
                popularity desc nulls last,
                array_join(
                    array[
                        track_name, album_name, album_type, release_date,
                        cast(duration_ms as varchar), cast(explicit as varchar), url, image_url
                    ] || artist_ids || artist_names,
                    chr(31),
                    ''
                )
        ) as precedence
    from listed

)

select
    {{ columns }},
    snapshot_day = newest_day as is_newest
from ranked
inner join newest using (genre)
where precedence = 1
    {% if var('min_popularity') > 0 %}
        and (popularity is null or popularity >= {{ var('min_popularity') | int }})
    {% endif %}
