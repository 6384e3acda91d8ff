# `npm run package` reads this. docs/development.md says which targets have been built and run.
appId: app.gatehouse.desktop
copyright: Copyright © the Gatehouse contributors
icon: assets/icon.png
directories:
  output: release
  buildResources: packaging
publish: null

# Every library is bundled into dist/, so there is no node_modules to copy or to rebuild.
npmRebuild: false
files:
  - dist/{main,plugins,renderer}/**
  - dist/THIRD-PARTY-NOTICES.md
  - assets/{icon.png,tray/*.png}
  - docs/**
  - LICENSE
extraResources:
  # Not under `files`, which leaves out what looks like source. `plugin new` copies from it.
  - { from: plugins/sdk, to: app/plugins/sdk }

# Plain files: git hooks and the PATH script name them, worker threads and SQLite load them, and a pin hashes
# their run bits. An archive's integrity check would protect nothing beside `runAsNode`.
asar: false

electronFuses:
  # Plugins, the CLI and git hooks run on this runtime, so that the machine needs no Node.
  runAsNode: true
  # Off, it would also hide NODE_EXTRA_CA_CERTS, a company's CA, from the proxy and from every agent that `run` starts.
  # The app itself ignores the NODE_OPTIONS that load code either way.
  enableNodeOptionsEnvironmentVariable: true
  # A debugger in the main process could answer the approval dialog, and open the act key.
  enableNodeCliInspectArguments: false
  # The window loads only from the control API.
  grantFileProtocolExtraPrivileges: false
  # The window has no cookies, and this would ask for the keychain at every start.
  enableCookieEncryption: false
  # Both need an archive.
  enableEmbeddedAsarIntegrityValidation: false
  onlyLoadAppFromAsar: false
  # Setting fuses breaks Electron's own signature, and Apple silicon runs nothing unsigned.
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, tar.gz]
  # Not `gatehouse`: a deb would link this name into /usr/bin, where it would pass for the command line.
  executableName: Gatehouse
  category: Development
  maintainer: the Gatehouse contributors
  extraResources:
    - { from: 'dist/prebuilds/linux-${arch}.node', to: 'app/dist/prebuilds/linux-${arch}.node' }
    - { from: packaging/gatehouse, to: bin/gatehouse }
appImage:
  # The default is --no-sandbox.
  executableArgs: []

mac:
  target: [{ target: dmg, arch: [arm64, x64] }]
  category: public.app-category.developer-tools
  extraResources:
    - { from: 'dist/prebuilds/darwin-${arch}.node', to: 'app/dist/prebuilds/darwin-${arch}.node' }
    - { from: packaging/gatehouse, to: bin/gatehouse }

win:
  # For the user alone, and with the Start menu shortcut without which Windows shows no notification.
  target: [{ target: nsis, arch: [x64, arm64] }]
  extraResources:
    - { from: 'dist/prebuilds/win32-${arch}.node', to: 'app/dist/prebuilds/win32-${arch}.node' }
    - { from: packaging/gatehouse.cmd, to: bin/gatehouse.cmd }
