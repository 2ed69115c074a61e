with tracks as (

    select track_id, artist_ids, artist_names, popularity from {{ ref('tracks') }}
    where is_newest

),

-- A track that appears in two genres counts once, with its higher popularity.
credits as (

    select
        artists.artist_id,
        tracks.track_id,
        min(artists.artist_name) as artist_name,
        max(tracks.popularity) as popularity
    from tracks
    cross join unnest(tracks.artist_ids, tracks.artist_names) as artists (artist_id, artist_name)
    where artists.artist_id != ''
    group by artists.artist_id, tracks.track_id

)

select
    artist_id,
    min(artist_name) as artist_name,
    count(*) as tracks,
    {{ exact_average('popularity') }} as popularity_avg
from credits
group by artist_id
