#!/bin/bash
# Run the tests marked `guest` on Linux's real NFS and SMB clients, in QEMU with no network device.
#
#   tests/rigs/guest.sh [PYTEST ARGUMENT...]        as root on Debian 12 (x86-64)
#
# Nothing is installed or mounted on the host: packages are unpacked under $WORK, and kept there.
#
# The guest is a server (knfsd and Samba) and two clients, `a` (Luis's) and `b` (Oscar's), each with
# its own network, UTS and mount namespaces. Both users are in `players`. A client mounts /srv/NAME
# on /mnt/NAME, and each holds games/, with mode 2775 and group players.
set -euo pipefail

CHECKOUT=$(realpath "$(dirname "$0")/../..")
WORK=$(realpath -m "${WORK:-${TMPDIR:-/tmp}/ttt-guest}")
GUEST=$WORK/guest
QEMU=$WORK/qemu
PACKAGES=(base-files base-passwd bash busybox-static cifs-utils coreutils dash iproute2 kmod
          libc-bin linux-image-amd64 mount netbase nfs-kernel-server python3 samba strace util-linux)

# unpack DIRECTORY PACKAGE...: the packages and all that they need, with no maintainer script run.
unpack() {
    local root=$1 deb name; shift
    local apt=(apt-get -qq -o DPkg::Lock::Timeout=300 -o APT::Sandbox::User=root
               -o Dir::State="$WORK/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$WORK/apt")
    mkdir -p "$WORK"/apt/{lists,archives}/partial "$root"/usr/{bin,sbin,lib,lib64}
    for name in bin sbin lib lib64; do ln -sfn "usr/$name" "$root/$name"; done
    compgen -G "$WORK/apt/lists/*_Packages*" >/dev/null || "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends "$@"
    for deb in "$WORK"/apt/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$deb" | tar -x --keep-directory-symlink -C "$root"
        rm "$deb"
    done
}

build_guest() {
    local root=$GUEST/root initrd=$GUEST/initrd release module
    rm -rf "$GUEST"
    unpack "$root" "${PACKAGES[@]}"
    release=$(ls "$root/lib/modules")
    mv "$root/boot/vmlinuz-$release" "$GUEST/vmlinuz"
    rm -rf "$root"/usr/share/{doc,locale,man} \
           "$root/lib/modules/$release"/kernel/{sound,drivers/{gpu,media,net/{ethernet,wireless}}}
    cp "$root/usr/share/base-passwd/passwd.master" "$root/etc/passwd"
    cp "$root/usr/share/base-passwd/group.master" "$root/etc/group"
    chroot "$root" /bin/sh -ec "ldconfig; depmod $release; /bin/busybox --install -s /usr/bin
                                python3 -m compileall -q /usr/lib/python3.11"

    mkdir -p "$initrd"/{bin,dev,modules,new}
    cp "$root/bin/busybox" "$initrd/bin"
    {
        echo '#!/bin/busybox sh'
        for module in $(chroot "$root" modprobe -S "$release" -aD virtio_pci virtio_blk \
                            crc32c_generic ext4 | awk '$1 == "insmod" && !seen[$2]++ {print $2}'); do
            cp "$root$module" "$initrd/modules"
            echo "busybox insmod /modules/${module##*/} 2>/dev/null"
        done
        echo 'busybox mount -t devtmpfs dev /dev && busybox mount -t ext4 /dev/vda /new'
        echo 'busybox tar -xf /dev/vdb -C /new && exec busybox switch_root /new /job/init'
    } >"$initrd/init"
    chmod +x "$initrd/init"
    (cd "$initrd" && find . | bin/busybox cpio -o -H newc 2>/dev/null) >"$GUEST/initrd.cpio"
    mke2fs -q -t ext4 -d "$root" "$GUEST/root.tmp" 2G >/dev/null
    mv "$GUEST/root.tmp" "$GUEST/root.img"
    rm -rf "$root" "$initrd"
}

# From here to `guest_init`, the functions run in the guest.

start_system() {
    mount -t proc proc /proc
    mount -t sysfs sys /sys
    mount -t devtmpfs dev /dev
    ln -s /proc/self/fd /dev/fd
    mkdir -p /run /tmp /var && chmod 1777 /tmp && ln -sfn /run /var/run
    hostname server
    printf '%s\n' '127.0.0.1 localhost' '10.0.0.1 server' '10.0.0.2 a' '10.0.0.3 b' >/etc/hosts
    printf '%s: files\n' passwd group hosts services protocols rpc >/etc/nsswitch.conf
    printf '%s:x:%s:%s::/tmp:/bin/bash\n' luis 1001 1001 oscar 1002 1002 _rpc 101 65534 \
        statd 102 65534 >>/etc/passwd
    printf '%s\n' luis:x:1001: oscar:x:1002: players:x:2000:luis,oscar >>/etc/group
}

start_lock_services() {
    mkdir -p /run/rpcbind /var/lib/nfs/{sm,sm.bak,rpc_pipefs,nfsdcld}
    chown -R statd /var/lib/nfs/sm*
    rpcbind
    rpc.statd --no-notify
}

start_servers() {
    local name user
    modprobe -a bridge veth nfsd nfsv3 nfsv4 cifs nls_utf8
    ip link set lo up
    ip link add lan type bridge
    ip address add 10.0.0.1/24 dev lan
    ip link set lan up
    install -d -m 2775 -g players /srv/{nfs4,nfs3,nolock,local_lock,smb,noserverino,nobrl,smbplain}/games

    start_lock_services
    mount -t nfsd nfsd /proc/fs/nfsd
    mount -t rpc_pipefs pipefs /var/lib/nfs/rpc_pipefs
    touch /var/lib/nfs/{etab,rmtab}
    printf '/srv/%s 10.0.0.0/24(rw,sync,root_squash,no_subtree_check)\n' \
        nfs4 nfs3 nolock local_lock >/etc/exports
    nfsdcld
    rpc.mountd
    exportfs -r
    rpc.nfsd 4
    echo Y >/proc/fs/lockd/nlm_end_grace  # A first start has no locks to reclaim.

    mkdir -p /run/samba /var/{log,cache}/samba /var/lib/samba/private
    {
        printf '[global]\nload printers = no\nread only = no\n[smbplain]\npath = /srv/smbplain\n'
        for name in noserverino nobrl smb; do
            printf '[%s]\npath = /srv/%s\ninherit permissions = yes\n' $name $name
        done
        echo 'kernel oplocks = yes'  # For smb alone, where one player is on the server.
    } >/etc/samba/smb.conf
    for user in luis oscar; do printf 'ttt\nttt\n' | smbpasswd -s -a $user >/dev/null; done
    smbd -D
    until [[ $(ss -Hltn sport = 445) ]]; do sleep 0.2; done
}

start_client() {  # NAME ADDRESS USER
    unshare -n -u -m sleep infinity &
    echo $! >"/job/$1.pid"
    until [[ $(<"/proc/$!/comm") == sleep ]]; do sleep 0.1; done
    ip link add "to-$1" master lan up type veth peer name eth0 netns $!
    nsenter -t $! -n -u -m bash -ec 'mount_shares "$@"' - "$@"
}

mount_shares() {
    local login=username=$3,password=ttt,uid=$3,gid=$3
    hostname "$1"
    ip link set lo up
    ip address add "$2/24" dev eth0
    ip link set eth0 up
    mount -t tmpfs run /run
    mount -t tmpfs state /var/lib/nfs
    start_lock_services
    mkdir -p /mnt/{nfs4,nfs3,nolock,local_lock,smb,noserverino,nobrl,smbplain}
    mount.nfs server:/srv/nfs4 /mnt/nfs4 -o vers=4.2
    mount.nfs server:/srv/nfs3 /mnt/nfs3 -o vers=3
    mount.nfs server:/srv/nolock /mnt/nolock -o vers=3,nolock
    mount.nfs server:/srv/local_lock /mnt/local_lock -o vers=3,local_lock=all
    mount.cifs //server/nobrl /mnt/nobrl -o "$login,nobrl"
    mount.cifs //server/smb /mnt/smb -o "$login"
    mount.cifs //server/smbplain /mnt/smbplain -o "$login"
    mount.cifs //server/noserverino /mnt/noserverino -o "$login,noserverino"
}

guest_init() {
    export PATH=/job/new/bin:/usr/sbin:/usr/bin LANG=C.UTF-8
    export -f mount_shares start_lock_services
    (
        set -e
        start_system
        exec >/dev/ttyS1 2>&1
        stty -F /dev/ttyS1 -onlcr
        start_servers
        start_client a 10.0.0.2 luis
        start_client b 10.0.0.3 oscar
        cd /job/checkout
        python -m pytest -m guest -p no:cacheprovider --color=no tests/rigs/test_file_servers.py "${ARGS[@]}"
    )
    echo "guest exit status: $?"
    stty -F /dev/ttyS1 -onlcr  # Waits for the output to drain.
    busybox reboot -f
}

# install_for_guest NAME REQUIREMENT: an environment that works at /job/NAME in the guest.
install_for_guest() {
    /usr/bin/python3 -m venv "$RUN/job/$1"
    "$RUN/job/$1/bin/pip" install -q "$2"
    sed -i "1s|.*|#!/job/$1/bin/python|" "$RUN/job/$1/bin/ttt"
}

main() {
    [[ -e $QEMU/done ]] || { unpack "$QEMU" qemu-system-x86; touch "$QEMU/done"; }
    [[ -e $GUEST/root.img ]] || build_guest

    RUN=$(mktemp -d "$WORK/run.XXXXXX")
    trap 'rm -rf "$RUN"' EXIT
    local status ARGS=("$@") lib=$QEMU/usr/lib/x86_64-linux-gnu
    mkdir -p "$RUN/job/checkout"
    cp -r "$CHECKOUT"/{docs,tests,pyproject.toml} "$RUN/job/checkout"
    install_for_guest new "${CHECKOUT}[test]"
    install_for_guest old "git+file://$CHECKOUT@fdc4587"
    { echo '#!/bin/bash'; declare -p ARGS; declare -f; echo guest_init; } >"$RUN/job/init"
    chmod -R a+rX "$RUN/job"
    chmod +x "$RUN/job/init"
    tar -cf "$RUN/job.tar" -C "$RUN" job

    QEMU_MODULE_DIR=$lib/qemu TMPDIR=$RUN timeout --foreground 2400 \
        "$lib/ld-linux-x86-64.so.2" --library-path "$lib" "$QEMU/usr/bin/qemu-system-x86_64" \
        -L "$QEMU/usr/share/qemu" -L "$QEMU/usr/share/seabios" \
        -accel tcg -smp 1 -m 1024 -nodefaults -nic none -display none -no-reboot \
        -kernel "$GUEST/vmlinuz" -initrd "$GUEST/initrd.cpio" \
        -append 'console=ttyS0 quiet panic=-1 mitigations=off' \
        -drive "file=$GUEST/root.img,format=raw,if=virtio,snapshot=on" \
        -drive "file=$RUN/job.tar,format=raw,if=virtio,readonly=on" \
        -serial "file:$RUN/console" -serial stdio </dev/null || true
    status=$(sed -n 's/^guest exit status: \([0-9]*\).*/\1/p' "$RUN/console")
    [[ $status ]] || { echo 'The guest did not finish. Its console:'; tail -30 "$RUN/console"; } >&2
    exit "${status:-125}"
}

main "$@"
