-- The schemas of this output directory's runs.
show databases like ${pattern};
