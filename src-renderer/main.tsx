import './ui/theme.css';
import './ui/controls.css';
import './ui/layout.css';
import './ui/modal.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { startFeed } from './feed/feed-sync.ts';
import { App } from './shell/app.tsx';
import { ErrorBoundary } from './ui/error-boundary.tsx';

startFeed();
createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <ErrorBoundary>
      <App />
    </ErrorBoundary>
  </StrictMode>,
);
