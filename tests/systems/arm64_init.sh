#!/bin/sh
# The emulated machine's first process. It runs job.sh as a student, and then turns the machine off.
export PATH=/usr/bin:/bin:/usr/sbin:/sbin
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -t devtmpfs dev /dev
mkdir -p /dev/pts
mount -t devpts -o ptmxmode=666 devpts /dev/pts
mount -t tmpfs -o mode=1777 tmpfs /tmp
ln -s /proc/self/fd /dev/fd
ldconfig
date -s "@$(stat -c %Y /init)" >/dev/null
setpriv --reuid 4242 --regid 4242 --clear-groups env HOME=/trial sh /trial/job.sh </dev/null 2>&1 | cat
sleep 1
echo o >/proc/sysrq-trigger
sleep 9
