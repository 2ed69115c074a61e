/** The test cluster's home. The path is fixed so that installations persist, and its ports are offset to avoid conflicts. */
export const testHome = `/var/tmp/millrace-test-${process.getuid()}`;

export const testSettings = { services: ['all', 'minio'], portOffset: 11_000 };
