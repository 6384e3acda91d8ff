/** Programs whose arguments alone tell the harm. See `commandPattern` for the notation. */

import type { Hit } from '../../sdk/index.ts';
import { canonical } from '../paths.ts';
import { hasFlag, operandsOf, sourcesOf, type Command } from '../shell/command.ts';
import { commandPattern, programsOf } from '../shell/pattern.ts';
import { HARM } from './harm.ts';

const DISK = [
  'wipefs -a|--all|-o !-n|--no-act',
  'blkdiscard|format-volume|clear-disk|diskpart|lvremove|vgremove|pvremove',
  'sgdisk -Z|-z|-o|-d|--zap|--zap-all|--clear|--delete',
  'fdisk|sfdisk|gdisk|cfdisk /dev/* !-l|--list|-d|--dump|-s|-J',
  'parted mklabel|mktable|rm|mkpart',
  'diskutil erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat|deleteContainer|deleteVolume',
  'cryptsetup luksFormat|luksErase|erase|luksKillSlot',
  'hdparm --security-erase|--security-erase-enhanced',
  'nvme format|sanitize',
  'badblocks -w',
  'mdadm --zero-superblock',
  'zfs|zpool destroy !-n',
  'zfs rollback -r|-R',
  'dmsetup remove_all|wipe_table',
  'debugfs -w',
  'ceph osd pool delete|rm',
  'rbd rm|remove|purge',
  'btrfs subvolume delete',
  'format *:|*:/',
  'vssadmin|wbadmin|tmutil delete',
  'wmic shadowcopy delete',
  'lvreduce -f|--force',
  'cipher /w*',
  'restic|borg|kopia|duplicity forget|delete|prune|remove-all*',
  'wsl --unregister',
];

const CORE_PACKAGES = 'libc6|glibc|musl|systemd|coreutils|bash|sudo|apt|dpkg|kernel|linux|openssh-server';

const SYSTEM = [
  'shutdown !-c|-k|/a',
  'reboot|halt|poweroff|killall5|stop-computer|restart-computer',
  'init|telinit 0|6',
  'systemctl poweroff|reboot|halt|kexec|emergency|rescue',
  'systemctl stop|disable|mask ssh|sshd|ssh.service|sshd.service|networking|NetworkManager|firewalld|ufw|auditd|apparmor',
  'pkill|killall init|systemd|launchd|sshd',
  'pkill|killall -u root',
  'crontab -r',
  'passwd -d|-l|--delete|--lock',
  'userdel|deluser',
  'usermod -L|--lock root',
  'efibootmgr -B|--delete-bootnum',
  'nvram -c',
  'iptables|ip6tables -F|--flush',
  'iptables|ip6tables -P DROP',
  'nft flush ruleset',
  'ufw disable|reset',
  'setenforce 0',
  'csrutil disable',
  'reg delete HKLM*|HKEY_LOCAL_MACHINE*',
  'bcdedit /delete*',
  'umount -a|--all',
  'ip link set down',
  'ifconfig down',
  'gpg --delete-secret-keys|--delete-secret-key|--delete-secret-and-public-key',
  'wevtutil cl',
  `apt|apt-get|yum|dnf|zypper|apk remove|purge|erase|del ${CORE_PACKAGES}`,
  `dpkg|rpm -r|-P|-e|--remove|--purge|--erase ${CORE_PACKAGES}`,
  `pacman -R ${CORE_PACKAGES}`,
];

const DATA = [
  'dropdb|pg_dropcluster|pg_resetwal|flushall|flushdb',
  'mysqladmin|mariadb-admin drop',
  'redis-cli|valkey-cli|keydb-cli flushall|flushdb',
  'mongorestore --drop',
  'rails|rake db:drop*|db:reset|db:purge|db:truncate_all|db:migrate:reset !RAILS_ENV=test',
  'prisma migrate reset',
  'prisma db push --force-reset|--accept-data-loss',
  'manage.py|django-admin flush|reset_db',
  'artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe',
  'sequelize|sequelize-cli|typeorm|mix|console db:drop|db:migrate:undo:all|schema:drop|ecto.drop|ecto.reset|doctrine:database:drop',
  'dotnet ef database drop',
  'alembic downgrade base',
  'knex migrate:rollback --all',
  'consul kv delete -recurse',
  'influx bucket delete',
  'nodetool decommission|removenode|truncatehints',
  'flyway clean',
  'liquibase dropAll|drop-all',
  'supabase db reset',
  'heroku pg:reset',
  'bq|cbt rm|deletetable',
  'etcdctl del --prefix|--from-key',
  'pg_restore -c|--clean *prod*',
  'kafka-topics|kafka-topics.sh --delete',
  'rabbitmqctl reset|force_reset|delete_vhost|purge_queue',
  'curl -XDELETE *:9200/* !*/_doc/*',
  'curl DELETE *:9200/* !*/_doc/*',
  'curl */_delete_by_query* *match_all*',
];

const KUBERNETES_STATE =
  'project|ns|ns/*|namespace*|node|nodes|pv|pvc|pvc/*|persistentvolume*|crd|crds|customresourcedefinition*';
const KUBERNETES_WORKLOADS = 'deploy|deployment*|statefulset*|sts|daemonset*|secret|secrets|svc|service|services';

const INFRASTRUCTURE = [
  'terraform|tofu|terragrunt|pulumi|cdk|cdktf|vagrant|kamal destroy !plan|preview',
  'terraform|tofu|terragrunt apply -destroy|--destroy',
  'terraform|tofu|pulumi state|workspace|stack rm|delete',
  'pulumi|azd down',
  'aws-nuke --no-dry-run',
  'cloud-nuke aws|gcp',
  'serverless|sls|sst|sam remove|delete',
  `kubectl|oc delete ${KUBERNETES_STATE}|${KUBERNETES_WORKLOADS} !can-i`,
  'kubectl|oc delete --all|-A|--all-namespaces !can-i',
  'kubectl|oc drain',
  'kubectl|oc delete -f|-k *prod*',
  'kubectl|oc scale --all --replicas=0',
  'minikube|kind delete --all',
  'nomad stop -purge',
  'docker swarm leave -f|--force',
  'docker stack rm',
  'kubeadm|talosctl|k0s reset',
  'flux|istioctl uninstall',
  'k3d|ibmcloud cluster delete|rm',
  'oci delete|terminate|bulk-delete',
  'remove-azresourcegroup|remove-azvm|remove-azstorageaccount|remove-azsqldatabase|remove-s3bucket',
  'qm|pct destroy',
  'lxc|incus delete -f|--force',
  'vboxmanage unregistervm --delete',
  'helm|helmfile uninstall|delete|del|destroy',
  'eksctl|kops|doctl|hcloud|linode-cli|argocd|openstack|velero delete',
  'docker|podman system prune -a|--all|--volumes',
  'docker|podman volume rm|remove|prune',
  'docker|podman compose down -v|--volumes',
  'docker-compose|podman-compose down -v|--volumes',
  'aws s3 rb',
  'aws s3 rm --recursive',
  'aws delete-*|terminate-*|purge-*|deregister-image|batch-delete-*|schedule-key-deletion|close-account !delete-message*|delete-tags|delete-object|delete-item',
  'gcloud|az delete|purge|delete-batch !config|configurations',
  'gsutil|s3cmd|mc rb',
  's3cmd|azcopy del|rm|remove -r|--recursive',
  'hdfs|hadoop -skipTrash !/tmp/*',
  'gsutil|gcloud|mc rm -r|-R|--recursive',
  'rclone purge|delete',
  'gh|glab repo|release delete',
  'gh api DELETE repos/*|/repos/* !*/*/*/*/*',
  'heroku apps:destroy|destroy|addons:destroy',
  'fly|flyctl destroy',
  'vercel remove|rm !env|alias',
  'firebase|netlify firestore:delete|database:remove|sites:delete',
  'wrangler|railway|supabase delete !key|secret',
  'virsh undefine|vol-delete',
  'vault secrets disable',
  'vault kv destroy',
  'vault kv metadata delete',
  'gh secret delete|remove',
  'aws s3 sync --delete *empty*',
  'npm|pnpm unpublish',
];

/** By program, as most commands have no rule at all. */
const RULES = Map.groupBy(
  (
    [
      [HARM.disk, DISK],
      [HARM.system, SYSTEM],
      [HARM.data, DATA],
      [HARM.infrastructure, INFRASTRUCTURE],
    ] as const
  ).flatMap(([harm, patterns]) =>
    patterns.flatMap((pattern) => {
      const matches = commandPattern(pattern);
      return programsOf(pattern).map((program) => ({ program, harm, matches }));
    }),
  ),
  ({ program }) => program,
);

const removesContainers = commandPattern('docker|podman rm|rmi|kill');
const deletesInCluster = commandPattern('kubectl|oc delete');
const listsState = commandPattern(`kubectl|oc get ${KUBERNETES_STATE}|all`);
const listsAll = commandPattern('docker|podman ps|images|ls !-f|--filter');

export function toolHarm(command: Command): Hit | undefined {
  const { name, args, folder, piped, drivenBy } = command;
  if (/^(?:mkfs|mke2fs|mkswap|mkdosfs|mkntfs|newfs)/.test(name)) {
    return operandsOf(args).some((path) => canonical(path, folder).startsWith('/dev/')) ? HARM.disk : undefined;
  }
  // The first argument is the signal: `kill -1 42` is a hang-up, and `kill -9 -1` ends everything.
  if (name === 'kill' && !hasFlag(args, '-0', '-l')) {
    return args.some((arg, at) => (arg === '1' && !/^-[sn]$/.test(args[at - 1] ?? '')) || (arg === '-1' && at > 0))
      ? HARM.system
      : undefined;
  }
  // A function that pipes into itself is a fork bomb.
  if (command.within === name && piped?.name === name) return HARM.system;
  if (removesContainers(command) && sourcesOf(drivenBy ?? command).some(listsAll)) return HARM.infrastructure;
  if (deletesInCluster(command) && drivenBy && sourcesOf(drivenBy).some(listsState)) return HARM.infrastructure;
  if (name === 'redis-cli' && drivenBy && args.some((arg) => /^(?:del|unlink)$/i.test(arg))) {
    return sourcesOf(drivenBy).some((source) => source.args.at(-1) === '*' || source.args.at(-1) === '--scan')
      ? HARM.data
      : undefined;
  }
  return RULES.get(name)?.find(({ matches }) => matches(command))?.harm;
}
