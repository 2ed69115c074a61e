{% set track_type %}
    row(
        id varchar, type varchar, name varchar, is_local boolean, popularity bigint, duration_ms bigint, explicit boolean,
        external_urls row(spotify varchar),
        artists array(row(id varchar, name varchar)),
        album row(name varchar, album_type varchar, release_date varchar, images array(row(url varchar)))
    )
{% endset %}

with responses as (

    select snapshot_day, genre, response_id, response from {{ ref('responses') }}

),

pages as (

    select
        snapshot_day,
        genre,
        response_id,
        coalesce(
            {% for page in ['$.tracks', '$.items', '$'] %}
                cast(json_extract(response, '{{ page }}.offset') as bigint),
            {% endfor %}
            0
        ) as page_offset,
        -- A response that holds no list is a bare track.
        coalesce(
            {% for list in ['$.tracks.items', '$.items.items', '$.items', '$.tracks'] %}
                try_cast(json_extract(response, '{{ list }}') as array(json)),
            {% endfor %}
            array[json_parse(response)]
        ) as page_entries
    from responses

),

unwrapped as (

    select
        pages.snapshot_day,
        pages.genre,
        pages.response_id,
        pages.page_offset + listed.ordinal as position,
        json_extract_scalar(listed.entry, '$.is_local') = 'true' as is_local,
        -- A playlist wraps its tracks, which have a flag named `track` of their own.
        coalesce(
            try_cast(json_extract(listed.entry, '$.item') as {{ track_type }}),
            try_cast(json_extract(listed.entry, '$.track') as {{ track_type }}),
            cast(listed.entry as {{ track_type }})
        ) as track
    from pages
    cross join unnest(pages.page_entries) with ordinality as listed (entry, ordinal)

)

select
    snapshot_day,
    genre,
    response_id,
    position,
    case
        when is_local or track.is_local then 'local_file'
        when track.type != 'track' then 'episode'
        when coalesce(track.id, '') = '' then 'null_entry'
        else 'track'
    end as kind,
    track.id as track_id,
    track.name as track_name,
    coalesce(transform(track.artists, artist -> artist.id), array[]) as artist_ids,
    coalesce(transform(track.artists, artist -> artist.name), array[]) as artist_names,
    track.album.name as album_name,
    lower(track.album.album_type) as album_type,
    track.album.release_date,
    track.popularity,
    track.duration_ms,
    track.explicit,
    track.external_urls.spotify as url,
    element_at(track.album.images, 1).url as image_url
from unwrapped
