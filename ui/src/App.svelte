<!-- The window's layout. -->
<main></main>
